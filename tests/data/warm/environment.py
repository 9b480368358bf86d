import os, subprocess, sys

hook = ("GOLFCHECK_WARM", "PYTHONPATH")
print([name for name in hook if name in os.environ], flush=True)
subprocess.call(["/bin/sh", "-c", 'echo "${GOLFCHECK_WARM-unset} ${PYTHONPATH-unset}"'])
print(__name__, sys.argv[1:], sys.argv[0] == __file__, os.listdir("."), sys.flags)
