# echo "POSTGRES_PASSWORD=$(openssl rand -hex 24)" >> .env && docker compose up
# Any setting of docs/running.md can go in .env too.
name: countersign

services:
  countersign:
    build: .
    restart: unless-stopped
    ports:
      - "127.0.0.1:3000:3000"
    env_file:
      - path: .env
        required: false
    environment:
      DATABASE_URL: postgresql://countersign:${POSTGRES_PASSWORD}@postgres/countersign
    volumes:
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: countersign
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env, in letters and digits}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that first sets up the database listens only on a socket.
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "countersign"]
      interval: 3s
      retries: 20

volumes:
  data:
  postgres:
