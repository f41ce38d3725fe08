apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../../service]
nameSuffix: -gateway
labels:
  - pairs: { app.kubernetes.io/component: gateway }
    includeSelectors: true
images:
  - { name: service, newName: autorel-gateway }
patches:
  - target: { kind: Deployment }
    patch: |
      - op: add
        path: /spec/template/spec/containers/0/env/-
        value:
          name: AUTOREL_API_KEY
          valueFrom:
            secretKeyRef: { name: autorel-api-key, key: key, optional: true }
      # Its /readyz fails with any stage's. It stays in service then, to tell clients which stage that is.
      - { op: replace, path: /spec/template/spec/containers/0/readinessProbe/httpGet/path, value: /healthz }
