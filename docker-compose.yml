# The four services. Only this machine can reach them; the stages' ports are published for debugging.
x-settings: &settings # passed on from the shell or from a .env file, when set there
  AUTOREL_WORKERS:
  AUTOREL_STAGE_CALLS:
  AUTOREL_QUEUE:
  AUTOREL_DEADLINE_S:
  AUTOREL_MAX_BODY_MB:
  AUTOREL_MAX_MEMORY_MB:
  AUTOREL_LOG_LEVEL:
  OTEL_EXPORTER_OTLP_ENDPOINT:
  OTEL_EXPORTER_OTLP_HEADERS:
  OTEL_EXPORTER_OTLP_TIMEOUT:
  OTEL_EXPORTER_OTLP_COMPRESSION:
  OTEL_EXPORTER_OTLP_TRACES_ENDPOINT:
  OTEL_EXPORTER_OTLP_TRACES_HEADERS:
  OTEL_TRACES_SAMPLER:
  OTEL_TRACES_SAMPLER_ARG:
  OTEL_RESOURCE_ATTRIBUTES:
  OTEL_PROPAGATORS:
  OTEL_SDK_DISABLED:

x-service: &service
  environment: *settings
  restart: unless-stopped
  stop_grace_period: 45s # time for a request to wait its turn and finish
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  healthcheck:
    test: # bash, since the image has no curl and starting Python every few seconds would take time from the solver
      - CMD
      - bash
      - -c
      - exec 3<>/dev/tcp/127.0.0.1/8000 && printf 'GET /readyz HTTP/1.0\r\n\r\n' >&3 && grep '^HTTP/1.1 200' <&3
    interval: 5s
    timeout: 10s
    start_period: 120s

services:
  gateway:
    <<: *service
    build: { context: ., target: gateway }
    ports: ["127.0.0.1:8000:8000"]
    environment:
      <<: *settings
      AUTOREL_API_KEY:
      AUTOREL_OBSERVER_URL: http://observer:8000
      AUTOREL_ENCODER_URL: http://encoder:8000
      AUTOREL_REASONER_URL: http://reasoner:8000
    depends_on: [observer, encoder, reasoner]

  observer:
    <<: *service
    build: { context: ., target: observer }
    ports: ["127.0.0.1:8001:8000"]

  encoder:
    <<: *service
    build: { context: ., target: encoder }
    ports: ["127.0.0.1:8002:8000"]

  reasoner:
    <<: *service
    build: { context: ., target: reasoner }
    ports: ["127.0.0.1:8003:8000"]
