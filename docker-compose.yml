# See docs/operating/running.md.
# Set POSTGRES_PASSWORD (letters and digits) in the environment or in .env.
name: duelmaster

x-app: &app
  build: .
  restart: unless-stopped
  init: true
  environment:
    DATABASE_URL: postgres://duelmaster:${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}@postgres/duelmaster
    REDIS_URL: redis://redis:6379/0
    DUELMASTER_BIND: ${DUELMASTER_BIND:-127.0.0.1}
    DUELMASTER_URL: ${DUELMASTER_URL:-}
    DUELMASTER_LAN_URL: ${DUELMASTER_LAN_URL:-}
    DUELMASTER_HOSTS: ${DUELMASTER_HOSTS:-}
    DUELMASTER_PROXIES: ${DUELMASTER_PROXIES:-}
    DUELMASTER_HSTS_DAYS: ${DUELMASTER_HSTS_DAYS:-}
    DUELMASTER_SECRET_KEY: ${DUELMASTER_SECRET_KEY:-}
    DUELMASTER_OPEN_SIGN_UP: ${DUELMASTER_OPEN_SIGN_UP:-true}
    DUELMASTER_OPEN_CLUBS: ${DUELMASTER_OPEN_CLUBS:-false}
    DUELMASTER_YEAR_OFFSET: ${DUELMASTER_YEAR_OFFSET:-}
    DUELMASTER_ANONYMOUS_RATE: ${DUELMASTER_ANONYMOUS_RATE:-}
    DUELMASTER_ACCOUNT_RATE: ${DUELMASTER_ACCOUNT_RATE:-}
    DUELMASTER_WORKER_GRACE: ${DUELMASTER_WORKER_GRACE:-}
    DUELMASTER_EMAIL_FROM: ${DUELMASTER_EMAIL_FROM:-}
    EMAIL_URL: ${EMAIL_URL:-}
  volumes:
    # Holds the secret key, which the first start makes.
    - data:/data

x-timing: &timing
  interval: 15s
  timeout: 10s
  retries: 5
  start_period: 60s

services:
  web:
    <<: *app
    command: [duelmaster, serve, --host, 0.0.0.0, --port, "8000"]
    ports:
      # Only this machine by default, so that nobody can go round a proxy.
      - "${DUELMASTER_BIND:-127.0.0.1}:8000:8000"
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
    healthcheck:
      <<: *timing
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]

  worker:
    <<: *app
    command: [duelmaster, worker]
    depends_on:
      web: {condition: service_healthy}
    healthcheck:
      <<: *timing
      test: [CMD-SHELL, "celery --app=config inspect ping --timeout 5 --destination celery@$$(hostname)"]

  beat:
    <<: *app
    command: [duelmaster, beat]
    depends_on:
      web: {condition: service_healthy}
    healthcheck:
      <<: *timing
      # Beat saves its schedule each time it sends a task.
      test: [CMD-SHELL, "find $$DUELMASTER_HOME -name 'beat-schedule*' -mmin -1 | grep -q ."]

  postgres:
    image: postgres:16
    restart: unless-stopped
    environment:
      POSTGRES_USER: duelmaster
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      <<: *timing
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, duelmaster]

  redis:
    image: redis:7
    restart: unless-stopped
    # Nothing here needs keeping: the database says what work is owed.
    command: [redis-server, --save, "", --appendonly, "no"]
    healthcheck:
      <<: *timing
      test: [CMD, redis-cli, ping]

volumes:
  data:
  postgres:
