"""The web app: pages and a JSON API over the store. It writes sweeps; the scheduler and the workers run them."""
