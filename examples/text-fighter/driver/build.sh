# Compiles the driver and the student's classes, from the student's folder into out.
# The stand-ins come first in the source path, so a student cannot change them.
driver=$(dirname "$0")
javac -d out -Xprefer:source -sourcepath "$driver/../../stand-ins:." "$driver/Driver.java" Main.java
