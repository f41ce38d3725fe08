# The stages have no API key, so only the gateway may call them. Add your Prometheus to `from`.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: autorel-stages
spec:
  podSelector:
    matchLabels: { autorel/role: stage }
  ingress:
    - from:
        - podSelector:
            matchLabels: { app.kubernetes.io/name: autorel, app.kubernetes.io/component: gateway }
      ports:
        - port: http
