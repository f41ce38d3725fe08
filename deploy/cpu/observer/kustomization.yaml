apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../../stage]
nameSuffix: -observer
labels:
  - pairs: { app.kubernetes.io/component: observer }
    includeSelectors: true
images:
  - { name: service, newName: autorel-observer }
patches:
  - target: { kind: Deployment }
    patch: |
      - op: replace
        path: /spec/template/spec/containers/0/resources
        value:
          requests: { cpu: "2", memory: 600Mi }
          limits: { memory: 2688Mi }
