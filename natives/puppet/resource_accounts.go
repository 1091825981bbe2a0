package puppet

import (
	"errors"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/rubytext"
	"github.com/purser-iac/purser/natives"
)

func groupResource() *natives.ResourceType {
	return &natives.ResourceType{Name: "group", Attributes: slices.Concat(
		declareAttributes("provider members attributes ia_load_module forcelocal",
			keyAttribute("name", nil),
			natives.Attribute{Name: "ensure", Accept: acceptPresence, Default: value.Symbol("present")},
			checkedAttribute("gid", firstItem(func(i *natives.Instance, v value.Value) (value.Value, error) {
				if text, ok := value.Text(v); ok && !looksLikeID(text) {
					return nil, errors.New("invalid GID; it must be a number")
				}
				return acceptID(i, v)
			})),
			checkedAttribute("attribute_membership", acceptWord("inclusive minimum")),
		),
		attributesLike(acceptBoolean, "auth_membership allowdupe system"),
	)}
}

func userResource() *natives.ResourceType {
	days := withProviders("useradd", firstItem(acceptCount("it must be a number", `^-?\d+$`)))
	return &natives.ResourceType{
		Name: "user",
		Attributes: slices.Concat(
			declareAttributes(
				"provider home comment shell auths profiles keys project attributes salt iterations loginclass "+
					"ia_load_module forcelocal",
				keyAttribute("name", nil),
				checkedAttribute("ensure", firstItem(acceptWord("present absent role"))),
				checkedAttribute("uid", firstItem(acceptID)),
				checkedAttribute("gid", eachItem(acceptID)),
				checkedAttribute("password", withProviders("useradd", firstItem(acceptPassword))),
				checkedAttribute("groups", eachItem(acceptGroupName)),
				checkedAttribute("roles", nil),
				checkedAttribute("expiry", withProviders("useradd", firstItem(acceptText(
					`expiry dates must be YYYY-MM-DD or "absent"`,
					func(date string) bool { return date == "absent" || textMatches(`^\d{4}-\d{2}-\d{2}$`, date) },
				)))),
				checkedAttribute("managehome", acceptAnyCaseBoolean),
				checkedAttribute("purge_ssh_keys", acceptKeyFiles),
			),
			attributesLike(days, "password_min_age password_max_age password_warn_days"),
			attributesLike(acceptBoolean, "system allowdupe"),
			attributesLike(acceptWord("inclusive minimum"),
				"membership role_membership auth_membership profile_membership key_membership attribute_membership"),
		),
		Relations: userRelations,
	}
}

func looksLikeID(text string) bool { return text != "" && strings.Trim(text, "-0123456789") == "" }

func acceptID(i *natives.Instance, v value.Value) (value.Value, error) {
	if text, ok := value.Text(v); ok && looksLikeID(text) {
		return acceptIntegerText(i, v)
	}
	return v, nil
}

func acceptPassword(_ *natives.Instance, v value.Value) (value.Value, error) {
	if text, _ := value.Text(v); strings.Contains(text, ":") {
		return nil, errors.New("passwords cannot include ':'")
	}
	return v, nil
}

func acceptGroupName(_ *natives.Instance, v value.Value) (value.Value, error) {
	if isFilledCollection(v) {
		return v, nil
	}
	switch name, ok := value.Text(v); {
	case !ok || rubytext.IsDigits(name):
		return nil, errors.New("group names must be provided, not GID numbers")
	case strings.Contains(name, ","):
		return nil, errors.New("group names must be provided as an array, not a comma-separated list")
	case name == "":
		return nil, errors.New("group names must not be empty; for no groups, give an empty array")
	}
	return v, nil
}

func acceptKeyFiles(i *natives.Instance, v value.Value) (value.Value, error) {
	if _, isSwitch := findWord("true false", rubytext.ToS(v)); isSwitch {
		return v, nil
	}
	for _, item := range itemsOf(v) {
		file, _ := value.Text(item)
		if !isAbsoluteOnNode(i, file) && !strings.HasPrefix(file, "~/") && !strings.HasPrefix(file, "%h/") {
			return nil, errors.New("it must be true, false, or paths of key files that are absolute or start with ~/ or %h/")
		}
	}
	return v, nil
}

func userRelations(i *natives.Instance) ([]natives.Relation, error) {
	var relations []natives.Relation
	for _, gid := range itemsOf(i.Values.Value("gid")) {
		if number, ok := gid.(value.Int); !ok {
			relations = comeAfter(relations, "group", gid)
		} else if group := groupWithID(i.Peers, number); group != nil {
			relations = append(relations, natives.Relation{Type: "group", Title: group.Resource.Title})
		}
	}
	relations = afterListed(relations, "group", i.Values.Value("groups"))
	// The providers of other systems drop roles.
	if provider, named := providerOf(i); provider == "user_role_add" || provider == "aix" || !named && onOtherThanLinux(i) {
		relations = afterListed(relations, "user", i.Values.Value("roles"))
	}
	return relations, nil
}

// afterListed is comeAfter for a list of members, which Puppet sorts.
func afterListed(relations []natives.Relation, typeName string, members value.Value) []natives.Relation {
	start := len(relations)
	relations = comeAfter(relations, typeName, value.NewArray(value.Flatten(members)...))
	slices.SortFunc(relations[start:], func(a, b natives.Relation) int { return strings.Compare(a.Title, b.Title) })
	return relations
}

// groupWithID returns the first group with the given gid. The catalog's first group keeps the index for all users.
func groupWithID(peers natives.Peers, gid value.Int) *natives.Instance {
	groups := peers.OfType("group")
	if len(groups) == 0 {
		return nil
	}
	byID, indexed := groups[0].State.(map[value.Int]*natives.Instance)
	if !indexed {
		byID = make(map[value.Int]*natives.Instance, len(groups))
		for _, group := range slices.Backward(groups) {
			if id, ok := group.Values.Value("gid").(value.Int); ok {
				byID[id] = group
			}
		}
		groups[0].State = byID
	}
	return byID[gid]
}
