# Gives the observer an NVIDIA GPU: docker compose -f docker-compose.yml -f docker-compose.gpu.yml up --build
services:
  observer:
    image: autorel-observer-cuda
    build:
      args:
        TORCH_INDEX: https://pypi.org/simple # its torch is the CUDA build
    deploy:
      resources:
        reservations:
          devices:
            - { driver: nvidia, count: 1, capabilities: [gpu] }
