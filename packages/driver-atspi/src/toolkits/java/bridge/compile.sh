# Compiles the bridge into a folder, which appears whole or not at all.
# Usage: sh compile.sh FOLDER JAVA_HOME JAVA_VERSION
set -eu
folder=$1
home=$2
case $3 in 1.* | 9 | 1[0-6]) exit 1 ;; esac

# The app's output is the test's to read, and the app's options are not for a compiler.
exec >&2
unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS CLASSPATH
mkdir -p "$(dirname "$folder")"
draft=$(mktemp -d "$folder.XXXXXX")
trap 'rm -rf "$draft"' EXIT

set -- -source 17 -target 17 -Xlint:-options -proc:none -XDstringConcat=inline -d "$draft" "$(dirname "$0")"/*.java
# A runtime that comes with an app seldom holds the compiler.
if grep -qs 'jdk\.compiler' "$home/release"; then
  "$home/bin/java" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -m jdk.compiler/com.sun.tools.javac.Main "$@"
else
  javac "$@"
fi
# Another app may have been quicker.
mv -T "$draft" "$folder" 2>/dev/null || true
