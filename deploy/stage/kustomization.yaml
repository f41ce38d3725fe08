# A service that only the gateway calls.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../service]
labels:
  - pairs: { autorel/role: stage }
    includeTemplates: true
patches:
  # Headless, so that its name gives the gateway every ready pod. Behind one address, kept-alive calls would all go to one.
  - target: { kind: Service }
    patch: |
      - { op: add, path: /spec/clusterIP, value: None }
