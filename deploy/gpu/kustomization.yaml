# The same with one NVIDIA GPU for each observer: kubectl apply -k deploy/gpu
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../cpu]
patches:
  - path: observer.yaml
  - target: { kind: HorizontalPodAutoscaler, name: autorel-observer }
    patch: |
      - { op: replace, path: /spec/minReplicas, value: 1 }
      - { op: replace, path: /spec/maxReplicas, value: 4 }
