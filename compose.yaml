# The site and its PostgreSQL. Settings go in a file named .env; see docs/hosting.md.
services:
  site:
    build: .
    restart: unless-stopped
    env_file: .env
    environment:
      DATABASE_URL: postgresql://effortless:${POSTGRES_PASSWORD}@database/effortless
    ports:
      - "127.0.0.1:8000:8000"  # for this machine and a proxy on it
    volumes:
      - data:/data
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: effortless
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD, of letters and digits, in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "effortless"]
      interval: 5s
      start_period: 60s

volumes:
  data:
  database:
