package accounts

import "strings"

// comesWith reports whether every system of a family has an account from the start.
func comesWith(family string, kind Kind, name string) bool {
	lists := func(names string) bool { return strings.Contains(","+names+",", ","+name+",") }
	if family == "windows" {
		return lists("administrator,administrators,authenticated users,backup operators,creator owner,everyone,guest,guests," +
			"iis_iusrs,iusr,local service,localsystem,network service,none,power users,remote desktop users," +
			"remote management users,system,trustedinstaller,users")
	}
	return lists([...]string{User: "root,bin,daemon,nobody", Group: "root,bin,daemon,sys,tty,kmem,mail"}[kind]) ||
		lists(ofFamily(family)[kind])
}

// ofFamily gives users and groups. Debian's are those of base-passwd, and Red Hat's those of setup, with systemd's.
func ofFamily(family string) [2]string {
	const linux = "adm,audio,cdrom,dialout,disk,floppy,games,input,kvm,lp,man,render,systemd-journal,tape,users,utmp,video"
	switch family {
	case "Debian":
		return [...]string{
			"_apt,backup,games,irc,list,lp,mail,man,news,proxy,sync,sys,uucp,www-data",
			linux + ",backup,dip,fax,irc,list,news,nogroup,operator,plugdev,proxy,sasl,shadow,src,staff,sudo,uucp,voice,www-data",
		}
	case "FreeBSD", "OpenBSD", "NetBSD", "DragonFly", "Darwin":
		return [...]string{"operator,sshd,www", "admin,nobody,nogroup,operator,sshd,staff,wheel,www"}
	case "Solaris", "AIX":
		return [...]string{"adm,lp,sys,uucp", "adm,nobody,other,security,staff,system,uucp"}
	}
	return [...]string{"adm,ftp,games,halt,lp,mail,operator,shutdown,sync", linux + ",ftp,lock,mem,nobody,wheel"}
}
