# Three observers: docker compose -f docker-compose.yml -f docker-compose.replicas.yml up --build --wait
# Add --scale observer=N, or the same for the encoder or the reasoner, for other numbers.
services:
  observer:
    scale: 3
    ports: !reset [] # replicas cannot share a published port
  encoder:
    ports: !reset []
  reasoner:
    ports: !reset []
