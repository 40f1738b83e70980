# What the Jobs of all cells have in common. JobManifest adds the rest.
apiVersion: batch/v1
kind: Job
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      hostname: localhost
      # With 0, a deleted pod vanishes from view before its processes are dead.
      terminationGracePeriodSeconds: 1
      automountServiceAccountToken: false
      enableServiceLinks: false
      # A look-up fails at once, where the NetworkPolicy would make it hang.
      dnsPolicy: None
      dnsConfig: {nameservers: [127.0.0.1]}
      nodeSelector: {kubernetes.io/os: linux, kubernetes.io/arch: amd64}
      containers:
        - workingDir: /tmp
          resources: {requests: {cpu: 250m}}
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            seccompProfile: {type: RuntimeDefault}
