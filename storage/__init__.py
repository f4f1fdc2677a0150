"""The SQL store: tables, migrations, queries and the job ledger."""
