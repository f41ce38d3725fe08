# The four services: kubectl apply -k deploy/cpu
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [gateway, observer, encoder, reasoner, network-policy.yaml]
configMapGenerator:
  - name: autorel-settings
    literals:
      - AUTOREL_OBSERVER_URL=http://autorel-observer:8000
      - AUTOREL_ENCODER_URL=http://autorel-encoder:8000
      - AUTOREL_REASONER_URL=http://autorel-reasoner:8000
      - AUTOREL_STAGE_CALLS=32
