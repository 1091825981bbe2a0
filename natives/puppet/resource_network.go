package puppet

import (
	"errors"
	"fmt"
	"net/netip"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/rubytext"
	"github.com/purser-iac/purser/natives"
)

func hostResource() *natives.ResourceType {
	return &natives.ResourceType{Name: "host", Attributes: declareAttributes("provider target",
		keyAttribute("name", acceptText("invalid host name", isHostName)),
		checkedAttribute("ensure", acceptPresence),
		checkedAttribute("ip", firstItem(acceptText("invalid IP address", isHostAddress))),
		checkedAttribute("host_aliases", eachItem(acceptText("host aliases cannot be empty or include whitespace",
			func(alias string) bool { return alias != "" && hasNoBlanks(alias) }))),
		checkedAttribute("comment", firstItem(acceptWithout("a comment must be a string without a newline", "\r\n"))),
	)}
}

func isHostName(name string) bool {
	return textMatches(`\A(\w([\w-]*\w)?(\.\w([\w-]*\w)?)*)?\.*\z`, name)
}

// isHostAddress takes leading zeros in an IPv4 address, and blanks around an IPv6 one.
func isHostAddress(text string) bool {
	if parts := strings.Split(text, "."); len(parts) == 4 && !strings.Contains(text, ":") {
		for _, part := range parts {
			if len(part) > 3 || !rubytext.IsDigits(part) || leadingNumber(part) > 255 {
				return false
			}
		}
		return true
	}
	address, err := netip.ParseAddr(strings.Trim(text, " \t\f\v"))
	return err == nil && address.Is6() && !strings.ContainsAny(text, "\r\n")
}

// sshKeyKinds has the kinds of key that both SSH types take, and their short names.
const sshKeyKinds = "ssh-dss ssh-rsa ssh-ed25519 ecdsa-sha2-nistp256 ecdsa-sha2-nistp384 ecdsa-sha2-nistp521 " +
	"sk-ecdsa-sha2-nistp256@openssh.com sk-ssh-ed25519@openssh.com dsa=ssh-dss rsa=ssh-rsa ed25519=ssh-ed25519 " +
	"ecdsa-sk=sk-ecdsa-sha2-nistp256@openssh.com ed25519-sk=sk-ssh-ed25519@openssh.com"

const sshCertificateKinds = "ssh-dss-cert-v01@openssh.com ssh-rsa-cert-v01@openssh.com ssh-ed25519-cert-v01@openssh.com " +
	"ecdsa-sha2-nistp256-cert-v01@openssh.com ecdsa-sha2-nistp384-cert-v01@openssh.com " +
	"ecdsa-sha2-nistp521-cert-v01@openssh.com"

func authorizedKeyResource() *natives.ResourceType {
	return &natives.ResourceType{
		Name: "ssh_authorized_key",
		Attributes: declareAttributes("provider user target",
			keyAttribute("name", nil),
			checkedAttribute("ensure", acceptPresence),
			checkedAttribute("type", firstItem(acceptWord(sshKeyKinds+" "+sshCertificateKinds))),
			checkedAttribute("key", firstItem(acceptText("a key must not contain whitespace", hasNoBlanks))),
			checkedAttribute("options", eachItem(acceptText(`an option must be name or name="value"; give several as an array`,
				func(option string) bool { return textMatches(`^[-\w]+(=".*")?$`, option) }))),
			checkedAttribute("drop_privileges", acceptBoolean),
		),
		Check: func(i *natives.Instance) error {
			if i.Values.Value("user") == nil && i.Values.Value("target") == nil {
				return errors.New("attribute 'user' or 'target' is mandatory")
			}
			return nil
		},
		Relations: afterItsUser,
	}
}

func sshkeyResource() *natives.ResourceType {
	oneName := acceptText("a name cannot include whitespace or a comma; give further names as an array in host_aliases",
		func(name string) bool { return hasNoBlanks(name) && !strings.Contains(name, ",") })
	return &natives.ResourceType{
		Name: "sshkey",
		Attributes: declareAttributes("provider key target",
			keyAttribute("type", acceptWord(sshKeyKinds)),
			keyAttribute("name", oneName),
			checkedAttribute("ensure", acceptPresence),
			checkedAttribute("host_aliases", eachItem(oneName)),
		),
		SplitTitle: func(title string) (catalog.Parameters, error) {
			if name, kind, both := strings.Cut(title, "@"); both {
				return impliedAttributes("name", name, "type", kind), nil
			}
			if title == "" {
				return nil, fmt.Errorf("No set of title patterns matched the title %q.", title)
			}
			return impliedAttributes("name", title), nil
		},
	}
}

func zoneResource() *natives.ResourceType {
	absolute := func(text string) bool { return strings.HasPrefix(text, "/") }
	return &natives.ResourceType{
		Name: "zone",
		Attributes: declareAttributes("provider pool shares id clone sysidcfg create_args install_args realhostname",
			keyAttribute("name", nil),
			checkedAttribute("ensure", firstItem(acceptWord("absent configured installed running"))),
			checkedAttribute("ip", eachItem(acceptString)),
			checkedAttribute("iptype", firstItem(acceptWord("shared exclusive"))),
			checkedAttribute("autoboot", firstItem(acceptTrueOrFalse)),
			checkedAttribute("path", firstItem(acceptText("the zone base must be fully qualified", absolute))),
			checkedAttribute("dataset", eachItem(acceptText("a dataset must be the name of a zfs file system",
				func(name string) bool { return !absolute(name) }))),
			checkedAttribute("inherit", eachItem(acceptText("inherited file systems must be fully qualified", absolute))),
		),
		Check: checkZoneResource,
		Relations: func(i *natives.Instance) ([]natives.Relation, error) {
			var relations []natives.Relation
			if base := strings.Replace(i.Text("path"), "%s", i.Text("name"), 1); base != "" {
				relations = []natives.Relation{
					{Type: "file", Title: base}, {Type: "file", Title: parentFolder(strings.TrimRight(base, "/"))},
				}
			}
			return comeAfter(relations, "zfs", i.Values.Value("dataset")), nil
		},
	}
}

func checkZoneResource(i *natives.Instance) error {
	stack := i.Values.Value("iptype")
	for _, item := range itemsOf(i.Values.Value("ip")) {
		text, ok := value.Text(item)
		if !ok || isUnknown(stack) {
			continue
		}
		switch parts := strings.Split(strings.TrimRight(text, ":"), ":"); {
		case stack == value.Symbol("exclusive"):
			if len(parts) > 1 {
				return refuseAttribute("ip", "only an interface may be specified when using an exclusive IP stack")
			}
		case len(parts) < 2:
			return refuseAttribute("ip", "it must contain an interface name and an IP address, parted by a colon")
		default:
			if address, _, _ := strings.Cut(parts[1], "/"); !isHostAddress(address) {
				return refuseAttribute("ip", "invalid IP address")
			}
		}
	}
	return nil
}
