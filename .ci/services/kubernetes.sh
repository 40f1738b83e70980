# shellcheck shell=bash disable=SC2154
# A Kubernetes cluster of one node, which advertises one GPU and has none. KUBECONFIG has only the
# rights of deploy/kubernetes.yaml; ENVMATRIX_ADMIN_KUBECONFIG has all. kubectl is put on PATH.
use registry
need containerd containerd
need /usr/lib/cni/ptp containernetworking-plugins
need openssl openssl
need gcc gcc

cluster=$state/kubernetes
cluster_version=1.34.3
etcd_version=3.4.16
cluster_programs=$tools/kubernetes-$cluster_version-etcd-$etcd_version
keep_tool "${cluster_programs##*/}" unpack_from_conda \
  etcd="$etcd_version" kubernetes-{server,node,client}="$cluster_version"
mkdir -p "$cluster/bin"
ln -s "$cluster_programs/bin/kubectl" "$cluster/bin"
PATH=$cluster/bin:$PATH

openssl ecparam -name prime256v1 -genkey -noout -out "$cluster/key.pem"
openssl req -x509 -key "$cluster/key.pem" -subj /CN=envmatrix -days 7 \
  -addext subjectAltName=IP:127.0.0.1 -out "$cluster/cert.pem"

# write_kubeconfig NAME PORT TOKEN
write_kubeconfig() {
  cat >"$cluster/$1.yaml" <<YAML
apiVersion: v1
kind: Config
current-context: test
clusters: [{name: test, cluster: {server: "https://127.0.0.1:$2", certificate-authority: $cluster/cert.pem}}]
users: [{name: test, user: {token: "$3"}}]
contexts: [{name: test, context: {cluster: test, user: test, namespace: envmatrix}}]
YAML
}
admin_token=$(openssl rand -hex 16)
user_token=$(openssl rand -hex 16)
cat >"$cluster/tokens.csv" <<CSV
$admin_token,admin,admin,system:masters
$user_token,system:serviceaccount:envmatrix:envmatrix,envmatrix
CSV
write_kubeconfig inside 6443 "$admin_token"

start_service kubernetes unshare --net env -i "PATH=$cluster_programs/bin:$PATH" \
  "$ci/services/kubernetes/enclose" "$cluster" "$ci/services/kubernetes/node"
await_service kubernetes test -S "$cluster/api.sock"
share_registry kubernetes

start_service kubernetes-relay socat -d -d TCP-LISTEN:0,bind=127.0.0.1,fork,nodelay,backlog=128 \
  "UNIX-CONNECT:$cluster/api.sock"
await_service kubernetes-relay grep -q 'listening on' "$state/kubernetes-relay.log"
cluster_port=$(grep -oPm1 'listening on .*:\K\d+' "$state/kubernetes-relay.log")
write_kubeconfig user "$cluster_port" "$user_token"
write_kubeconfig admin "$cluster_port" "$admin_token"
export KUBECONFIG=$cluster/user.yaml ENVMATRIX_ADMIN_KUBECONFIG=$cluster/admin.yaml
export ENVMATRIX_KUBECONFIG=$KUBECONFIG

await_kubernetes() { await_service kubernetes test -e "$cluster/ready"; }
last_steps+=(await_kubernetes)
