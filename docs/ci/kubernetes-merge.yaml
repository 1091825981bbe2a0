# Joins the shards of kubernetes-job.yaml. Its log is the report, and it fails if a node did.
apiVersion: batch/v1
kind: Job
metadata:
  name: purser-merge
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        fsGroup: 1000
      containers:
        - name: purser
          image: registry.example.com/purser:latest
          workingDir: /site/control
          command: [sh, -ec, purser merge ../shards/*.json --coverage --lcov ../coverage.info]
          volumeMounts:
            - {name: site, mountPath: /site}
      volumes:
        - name: site
          persistentVolumeClaim:
            claimName: purser-site
