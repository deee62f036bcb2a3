@echo off
rem Runs Mercer on the Java in JAVA_HOME, or else the one on the PATH.
setlocal DisableDelayedExpansion
set "MERCER_LIB=%~dp0..\lib"
set "OPENBLAS_NUM_THREADS=1"
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"

set "MEMORY="
set "HEAP="
:scan
if [%1]==[] goto size
if "%~1"=="--memory" set "MEMORY=%~2"
shift
goto scan

rem The heap gets two thirds of what --memory leaves after Java and OpenBLAS. Mercer itself refuses a bad size.
:size
if not defined MEMORY goto run
set "UNIT=0"
if not "%MEMORY:m=%"=="%MEMORY%" set "UNIT=1"
if not "%MEMORY:g=%"=="%MEMORY%" set "UNIT=1024"
if not "%MEMORY:t=%"=="%MEMORY%" set "UNIT=1048576"
set "WHOLE=0"
set "TENTHS=0"
for /f "tokens=1,2 delims=.kmgtibKMGTIB" %%a in ("%MEMORY%") do (
    set "WHOLE=%%a"
    set "TENTHS=%%b0"
)
set "TENTHS=%TENTHS:~0,1%"
set /a "MEGABYTES=(WHOLE*UNIT+TENTHS*UNIT/10-256)*2/3"
if %MEGABYTES% LSS 64 set "MEGABYTES=64"
set "HEAP=-XX:G1HeapRegionSize=2m -Xmx%MEGABYTES%m"

:run
"%JAVA%" "@%MERCER_LIB%\jvm.options" %HEAP% %MERCER_OPTS% -jar "%MERCER_LIB%\mercer.jar" %*
exit /b %ERRORLEVEL%
