# Compiles the driver and the student's classes, from the student's folder into out.
# The driver's folder comes first in the source path, so a student cannot change the interface.
driver=$(dirname "$0")
javac -d out -Xprefer:source -sourcepath "$driver:src" "$driver/Driver.java"
