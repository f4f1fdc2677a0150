# The passwords, and the settings that have no value here, come from docker/.env: see docs/operators.md.
name: textsweep

x-product: &product
  image: textsweep
  build: { context: .., dockerfile: docker/Dockerfile }
  environment: &settings
    TEXTSWEEP_DATABASE_URL: postgresql://textsweep:${POSTGRES_PASSWORD:?set it in docker/.env}@postgres/textsweep
    TEXTSWEEP_BROKER_URL: redis://:${REDIS_PASSWORD:?set it in docker/.env}@redis/0
    TEXTSWEEP_FLOWER_URL:
    TEXTSWEEP_LOGIN_HOURS:
    TEXTSWEEP_TRUSTED_PROXIES:
    TEXTSWEEP_UPLOAD_MB:
    TEXTSWEEP_WEBHOOK_URL:
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }

x-checks: &checks
  interval: 15s
  timeout: 15s
  retries: 4
  start_period: 30s

services:
  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: textsweep
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in docker/.env}
    volumes: ["database:/var/lib/postgresql/data"]
    restart: unless-stopped
    healthcheck:
      <<: *checks
      test: [CMD, pg_isready, --host=127.0.0.1, --username=textsweep]

  redis: # It holds only job ids, so it needs no volume.
    image: redis:7
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?set it in docker/.env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in docker/.env}
    restart: unless-stopped
    healthcheck:
      <<: *checks
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]

  migrate:
    <<: *product
    command: [migrate]
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  scheduler:
    <<: *product
    command: [scheduler, --metrics-host=0.0.0.0, --metrics-port=9808]
    ports: ["127.0.0.1:9808:9808"]
    healthcheck:
      <<: *checks
      test: [CMD-SHELL, "curl -fsS http://127.0.0.1:9808/metrics | grep -q '^textsweep_scheduler_alive 1'"]

  worker: # docker compose up -d --scale worker=4
    <<: *product
    command: [worker, "--concurrency=${WORKER_PROCESSES:-2}"]
    stop_grace_period: 300s # the lease, which no job outlasts
    healthcheck:
      <<: *checks
      interval: 60s
      test: [CMD-SHELL, 'textsweep status | grep -q "^Workers: .*@$$(hostname)"']

  flower:
    <<: *product
    command: [flower, --host=0.0.0.0]
    environment:
      <<: *settings
      TEXTSWEEP_FLOWER_LOGIN: admin:${FLOWER_PASSWORD:?set it in docker/.env}
    ports: ["127.0.0.1:5555:5555"]
    healthcheck:
      <<: *checks
      test: [CMD, curl, -fsS, "http://127.0.0.1:5555/healthcheck"]

  web:
    <<: *product
    command: [serve, --host=0.0.0.0]
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      <<: *checks
      test: [CMD, curl, -fsS, "http://127.0.0.1:8000/healthz"]

volumes:
  database:
