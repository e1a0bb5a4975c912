# Every script starts by reading this file. It stops a script at the first error, names
# the repository's root, and answers --help with the comment at the top of the script.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
usage() { sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"; }
if [[ ${1:-} == --help || ${1:-} == -h ]]; then
	usage
	exit
fi
