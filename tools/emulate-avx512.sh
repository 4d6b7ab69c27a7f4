#!/bin/sh
# Runs a static check_core on a Skylake-X in Bochs, since qemu cannot emulate AVX-512:
#   sh tools/emulate-avx512.sh PROGRAM FOLDER SECONDS [quick]
# Bochs emulates a whole PC, so the program needs a Linux to boot. All files go into FOLDER.
set -eu
program=$(realpath "$1")
mkdir -p "$2"
cd "$2"
seconds=$3
shift 3

# Unpacked, not installed: the host must not gain a kernel.
if [ ! -d debian ]; then
  rm -rf download
  mkdir download
  kernel=$(apt-cache depends linux-image-cloud-amd64 | awk '/Depends:/ { print $2; exit }')
  (cd download && apt-get -qq -o APT::Sandbox::User=root download "${kernel:?}" busybox-static)
  for package in download/*.deb; do dpkg-deb -x "$package" download/files; done
  mv download/files debian
  rm -r download
fi

rm -rf root cd ./*.log
mkdir root cd
touch kernel.log check.log
cp "$program" root/check_core
cp "$(find debian -path '*/bin/busybox')" root
# The second serial port keeps the output apart from the kernel's; closing it flushes it.
cat >root/init <<EOF
#!/busybox sh
/busybox mount -t devtmpfs dev /dev
{ /check_core $*; echo "exit status \$?"; } >/dev/ttyS1 2>&1
/busybox poweroff -f
EOF
chmod +x root/init
(cd root && find . | cpio --quiet -o -H newc) >cd/initrd
cp debian/boot/vmlinuz-* cd/linux
cp /usr/lib/ISOLINUX/isolinux.bin /usr/lib/syslinux/modules/bios/ldlinux.c32 cd
# Bochs 2.7 misreports the size of the compacted XSAVE area, upon which Linux turns off all of AVX.
echo 'default linux initrd=initrd console=ttyS0,115200 clearcpuid=xsaves,xsavec' >cd/isolinux.cfg
xorriso -report_about SORRY -as mkisofs -b isolinux.bin -no-emul-boot -boot-info-table \
  -o cd.iso cd 2>xorriso.log || { cat xorriso.log; exit 1; }

# SeaBIOS, because Debian 12's build of Bochs's own BIOS fails to read the CD.
cat >bochsrc <<'EOF'
romimage: file=/usr/share/seabios/bios.bin
cpu: model=corei7_skylake_x, ips=200000000, reset_on_triple_fault=0
megs: 512
ata0-master: type=cdrom, path=cd.iso, status=inserted
boot: cdrom
com1: enabled=1, mode=file, dev=kernel.log
com2: enabled=1, mode=file, dev=check.log
display_library: term
sound: driver=dummy
error: action=ignore
panic: action=fatal
EOF
# Debian's Bochs starts in its debugger, which `c` continues. Even a power-off exits with 1.
echo c | TERM=dumb timeout --foreground -s KILL "$seconds" bochs -f bochsrc >bochs.log 2>&1 ||
  [ $? -ne 137 ] || echo "Stopped at the limit of $seconds seconds." >&2

tr -d '\r' <check.log | tee output.log
fail() {
  echo "$1 The logs are in $PWD." >&2
  exit 1
}
grep -q '^exit status 0$' output.log && grep -q ' checks held, 0 did not$' output.log ||
  fail 'The check failed or did not finish.'
head -n 1 output.log | grep -qw avx512 || fail 'The avx512 kernels did not run.'
