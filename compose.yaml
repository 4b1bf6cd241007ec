# The site on PostgreSQL, at 127.0.0.1:8000. See docs/operations.md.
services:
  site:
    build: .
    command: [idle-year, serve, --host, 0.0.0.0, --workers, "2"]
    environment:
      IDLE_YEAR_DATABASE_URL: postgresql://idle_year@database/idle_year
      PGPASSWORD: ${POSTGRES_PASSWORD:?Choose a password for the database}
      # A proxy on the host reaches the site from the gateway of the network below.
      IDLE_YEAR_TRUSTED_PROXIES: ${IDLE_YEAR_TRUSTED_PROXIES-172.16.52.1}
    ports: ["127.0.0.1:8000:8000"]
    depends_on:
      database: { condition: service_healthy }
    restart: unless-stopped

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: idle_year
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Choose a password for the database}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, since the socket also answers while the database is first being made.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, idle_year]
      interval: 5s
      retries: 12
    restart: unless-stopped

networks:
  default:
    ipam:
      # Fixed, so that the gateway is known, and outside the ranges that Docker gives to other networks.
      config: [{ subnet: 172.16.52.0/24, gateway: 172.16.52.1 }]

volumes:
  database:
