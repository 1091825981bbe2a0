package puppet

import (
	"errors"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/rubytext"
	"github.com/purser-iac/purser/natives"
)

func mountResource() *natives.ResourceType {
	word := firstItem(acceptIf("it must not be empty or contain whitespace", func(v value.Value) bool {
		text, _ := value.Text(v)
		return text != "" && hasNoBlanks(text) || isFilledCollection(v)
	}))
	return &natives.ResourceType{
		Name: "mount",
		Attributes: declareAttributes("provider pass target",
			keyAttribute("name", acceptMountPoint),
			checkedAttribute("ensure", firstItem(acceptWord("defined present=defined unmounted absent mounted"))),
			checkedAttribute("device", firstItem(acceptMountField)),
			checkedAttribute("blockdevice", firstItem(acceptIf("it must not contain whitespace", func(v value.Value) bool {
				text, _ := value.Text(v)
				return hasNoBlanks(text)
			}))),
			checkedAttribute("fstype", word),
			checkedAttribute("options", word),
			checkedAttribute("atboot", firstItem(acceptAnyCaseBoolean)),
			checkedAttribute("dump", firstItem(func(i *natives.Instance, v value.Value) (value.Value, error) {
				text := rubytext.ToS(v)
				if !strings.ContainsAny(text, "01") && (nodeFact(i, "kernel") != "FreeBSD" || !strings.Contains(text, "2")) {
					return nil, errors.New("invalid value; it must be 0 or 1, or on FreeBSD 2")
				}
				return v, nil
			})),
			checkedAttribute("remounts", acceptTrueOrFalse),
		),
		Relations: mountRelations,
	}
}

// acceptMountField takes whitespace on Linux alone, whose fstab can escape it.
func acceptMountField(i *natives.Instance, v value.Value) (value.Value, error) {
	if text, _ := value.Text(v); !hasNoBlanks(text) && onOtherThanLinux(i) {
		return nil, errors.New("it must not contain whitespace")
	}
	return v, nil
}

func acceptMountPoint(i *natives.Instance, v value.Value) (value.Value, error) {
	point, ok := value.Text(v)
	if !ok {
		return nil, errNotString
	}
	if len(point) > 1 {
		point = point[:1] + strings.TrimRight(point[1:], "/")
	}
	return acceptMountField(i, value.NewString(point))
}

func mountRelations(i *natives.Instance) ([]natives.Relation, error) {
	var relations []natives.Relation
	point := i.Text("name")
	if point == "" {
		return nil, nil
	}
	for above := parentFolder(point); above != ""; above = parentFolder(above) {
		relations = append(relations, natives.Relation{Type: "mount", Title: above})
	}
	slices.Reverse(relations)
	for _, file := range i.Peers.OfType("file") {
		if below, inside := strings.CutPrefix(file.Text("path"), point); inside && len(below) > 1 && below[0] == '/' {
			relations = append(relations, natives.Relation{Type: "file", Title: file.Resource.Title, Before: true})
		}
	}
	return relations, nil
}

func acceptOnLinuxAlone(i *natives.Instance, v value.Value) (value.Value, error) {
	if onOtherThanLinux(i) {
		return nil, errors.New("this property is only supported on Linux")
	}
	return v, nil
}

func zfsResource() *natives.ResourceType {
	return &natives.ResourceType{
		Name: "zfs",
		Attributes: declareAttributes(
			"provider aclinherit aclmode acltype atime canmount checksum compression copies dedup defaultuserquota devices exec "+
				"logbias mountpoint nbmand primarycache quota readonly recordsize refquota refreservation reservation "+
				"secondarycache setuid shareiscsi sharenfs sharesmb snapdir sync version volsize vscan xattr zoned",
			keyAttribute("name", acceptString),
			checkedAttribute("ensure", acceptPresence),
			checkedAttribute("overlay", acceptOnLinuxAlone),
			checkedAttribute("relatime", acceptOnLinuxAlone),
		),
		Relations: func(i *natives.Instance) ([]natives.Relation, error) {
			names := strings.Split(strings.TrimRight(i.Text("name"), "/"), "/")
			relations := []natives.Relation{{Type: "zpool", Title: names[0]}}
			for depth := 2; depth < len(names); depth++ {
				relations = append(relations, natives.Relation{Type: "zfs", Title: strings.Join(names[:depth], "/")})
			}
			return relations, nil
		},
	}
}

func zpoolResource() *natives.ResourceType {
	devices := eachItem(acceptWithout("devices must be a string, parted by blanks and not by commas", ","))
	return &natives.ResourceType{
		Name: "zpool",
		Attributes: declareAttributes("provider disk spare log cache autoexpand failmode raid_parity",
			keyAttribute("pool", nil),
			checkedAttribute("ensure", acceptPresence),
			checkedAttribute("mirror", devices),
			checkedAttribute("raidz", devices),
			checkedAttribute("ashift", acceptOnLinuxAlone),
		),
		Check: func(i *natives.Instance) error {
			layouts := slices.DeleteFunc([]string{"disk", "mirror", "raidz"}, func(name string) bool {
				return i.Values.Value(name) == nil
			})
			if len(layouts) > 1 {
				return errors.New("you cannot specify " + strings.Join(layouts, " and ") + " together")
			}
			return nil
		},
	}
}
