# Compiles the driver and the student's classes, from the student's folder into out.
set -e
out=$PWD/out
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
bom=$(printf '\357\273\277')

# Take the student's sources from any folder, but not their tests, nor their versions of our files.
find . -name '*.java' ! -name '.*' ! -name '*Test*' ! -name Game.java ! -name Driver.java | while read -r file; do
    mkdir -p "$copy/$(dirname "$file")"
    # Editors also save in Latin-1, or with a byte order mark, and javac refuses both.
    text=$(iconv -f UTF-8 -t UTF-8 "$file" 2>/dev/null) || text=$(iconv -f LATIN1 -t UTF-8 "$file")
    printf '%s\n' "${text#"$bom"}" > "$copy/$file"
done
cp -R "$(dirname "$0")/." "$copy"

cd "$copy"
find . -name '*.java' -exec javac -encoding UTF-8 -d "$out" {} +
