// Package accounts finds the users and groups that a catalog names and that nothing is known to create.
package accounts

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/internal/suggest"
	"github.com/purser-iac/purser/natives"
)

// A Kind is user or group.
type Kind uint8

// The kinds of account.
const (
	User Kind = iota
	Group
)

func (k Kind) String() string { return [...]string{"user", "group"}[k] }

// A Use is the first place where a catalog names an account that is unknown.
type Use struct {
	Kind      Kind
	Name      string
	Resource  *catalog.Resource
	Parameter *catalog.Parameter
	// Nearest is the account of the catalog that Name may be a slip for, if any.
	Nearest string
}

// A Register holds the accounts of one catalog.
type Register struct {
	// Family is the node's fact os.family, which tells the accounts that its system comes with.
	Family string
	// Known are the site's names, or patterns with * and ?, by Kind.
	Known [2][]string

	declared, reported [2]map[string]bool
}

// Declare notes the accounts that a resource creates, if any.
func (r *Register) Declare(resource *catalog.Resource) {
	if resource.Type != "User" && resource.Type != "Group" {
		return
	}
	if ensure, _ := value.Text(resource.Parameters.Value("ensure")); ensure == "absent" {
		return
	}
	name, named := value.Text(resource.Parameters.Value("name"))
	if !named {
		name = resource.Title
	}
	if resource.Type == "User" {
		add(&r.declared[User], r.fold(name))
	}
	if resource.Type == "Group" || resource.Parameters.Value("gid") == nil { // useradd then makes a group of that name
		add(&r.declared[Group], r.fold(name))
	}
}

func add(set *map[string]bool, name string) {
	if *set == nil {
		*set = map[string]bool{}
	}
	(*set)[name] = true
}

// Unknown returns the accounts that a resource needs, and that are neither known nor were returned before.
func (r *Register) Unknown(resource *catalog.Resource, resourceType *natives.ResourceType) (uses []Use) {
	for i := range resource.Parameters {
		parameter := &resource.Parameters[i]
		kind, names := kindNamedBy(resourceType, parameter.Name)
		if !names {
			continue
		}
		items := []value.Value{parameter.Value}
		if array, ok := parameter.Value.(*value.Array); ok {
			items = array.Items
		}
		for _, item := range items {
			name, isText := value.Text(item)
			if !isText || r.knows(kind, r.fold(name)) {
				continue
			}
			if ensure, _ := value.Text(resource.Parameters.Value("ensure")); ensure == "absent" {
				return nil
			}
			add(&r.reported[kind], r.fold(name))
			uses = append(uses, Use{kind, name, resource, parameter, r.nearest(kind, name)})
		}
	}
	return uses
}

// AreNamedBy reports whether [Register.Unknown] can find anything in a resource of a type.
func AreNamedBy(t *natives.ResourceType) bool {
	for i := range t.Attributes {
		if _, names := kindNamedBy(t, t.Attributes[i].Name); names {
			return true
		}
	}
	return false
}

// kindNamedBy tells whether an attribute holds an account of the node. In a module's type a "user" may as well be a
// database's, so only one that has an owner, a group and a mode, as a file does, is taken to mean the node's.
func kindNamedBy(t *natives.ResourceType, attribute string) (Kind, bool) {
	isLikeFile := func() bool {
		return t.Attribute("owner") != nil && t.Attribute("group") != nil && t.Attribute("mode") != nil
	}
	switch attribute {
	case "owner":
		return User, t.Name == "file" || isLikeFile()
	case "group":
		return Group, t.Name == "file" || t.Name == "exec" || isLikeFile()
	case "user":
		return User, t.Name == "exec" || t.Name == "cron" || t.Name == "ssh_authorized_key"
	case "gid", "groups":
		return Group, t.Name == "user"
	}
	return 0, false
}

func (r *Register) isWindows() bool { return r.Family == "windows" }

func (r *Register) fold(name string) string {
	if r.isWindows() {
		return strings.ToLower(name)
	}
	return name
}

func (r *Register) knows(kind Kind, name string) bool {
	switch {
	case name == "root" && !r.isWindows(), r.declared[kind][name], r.reported[kind][name]:
		return true
	case strings.Trim(name, "0123456789") == "": // an id needs no account
		return true
	case strings.ContainsAny(name, `\@`) || strings.HasPrefix(name, "s-1-"): // a directory's account, or a SID
		return true
	case r.isWindows() && (r.declared[User][name] || r.declared[Group][name]): // there either can own a file
		return true
	}
	return comesWith(r.Family, kind, name) ||
		slices.ContainsFunc(r.Known[kind], func(pattern string) bool { return source.MatchName(r.fold(pattern), name, true) })
}

func (r *Register) nearest(kind Kind, name string) string {
	names := append([]string{"root"}, r.Known[kind]...)
	for declared := range r.declared[kind] {
		names = append(names, declared)
	}
	slices.Sort(names)
	return suggest.Nearest(name, names)
}
