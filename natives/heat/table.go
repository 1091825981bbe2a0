// Package heat holds what is built into Heat's template language: its functions, and the resource types whose
// properties are checked.
//
// A function's body sees resolved arguments, and knows a compile only through [Context].
package heat

import (
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/hot"
	"github.com/purser-iac/purser/interpreter/function"
	"github.com/purser-iac/purser/natives"
)

// Context is one stack of a compile, as its functions see it. Resources are named as in that stack's template.
type Context interface {
	function.Context
	// Charge counts work that leaves no value, as if it had made so many bytes, and fails if the compile has done too much.
	Charge(size int) error
	// HideKey says that a map key was computed from a secret.
	HideKey(key string)
	// FullName puts the id of the stack before a name.
	FullName(name string) string

	// Parameter returns the value of a parameter or pseudo parameter.
	Parameter(name string) (value.Value, error)
	// File returns the text of a file that the template names in get_file.
	File(path string) (value.Value, error)
	// Facade returns the metadata, update_policy or deletion_policy of the resource that the stack stands for.
	Facade(key string) (value.Value, error)

	// Declares reports whether the template has a resource, even one that its condition drops.
	Declares(resource string) bool
	// CheckReference fails unless the resource is in the stack and may have the attribute, which can be "".
	CheckReference(resource, attribute string) error
	// ID returns a resource's id.
	ID(resource string) (value.Value, error)
	// Attribute returns what steps lead to in an attribute. All of them are known, and none is a secret.
	Attribute(resource, attribute string, steps []value.Value) (value.Value, error)
	// Attributes returns a map of all of a resource's attributes.
	Attributes(resource string) (value.Value, error)

	// Decide parses and evaluates a condition as it is written.
	Decide(condition *function.Snippet) (bool, error)
	// Holds evaluates a condition that is a boolean or the name of a definition.
	Holds(condition value.Value) (bool, error)
}

// Builtin declares a function of Heat's.
type Builtin = function.Builtin[Context]

type definition = function.Definition[Context]

// A Place says where a function may be called.
type Place uint8

// The places.
const (
	OutsideConditions Place = iota
	InConditions
	Anywhere
)

// A Form is what a function is from one version on.
type Form struct {
	// Since is a heat_template_version as a date, such as "2021-04-16". Empty stands for the first version.
	Since string
	// Definition is nil for a function that has been removed.
	Definition function.Definition[Context]
	Place      Place
}

// A Function is its forms, oldest first.
type Function []Form

// Functions returns a new table of Heat's functions, which a Go program can add to.
func Functions() *natives.Table[Function] {
	table := &natives.Table[Function]{}
	add := func(name string, forms ...Form) { table.Add(name, forms) }
	from := func(since string, d definition) Form { return Form{Since: since, Definition: d} }

	add("get_param", Form{hot.Icehouse, getParam(), Anywhere})
	add("get_resource", from(hot.Icehouse, getResource()))
	add("get_attr",
		from(hot.Icehouse, getAttr(hot.Icehouse)), from(hot.Juno, getAttr(hot.Juno)), from(hot.Liberty, getAttr(hot.Liberty)))
	add("get_file", from(hot.Icehouse, function.Macro[Context](getFile)))
	add("resource_facade", from(hot.Icehouse, resourceFacade("metadata", "update_policy", "deletion_policy")))
	add("list_join", from(hot.Icehouse, joinOne()), from(hot.Liberty, joinMany()))
	add("str_replace", from(hot.Icehouse, replacer{}.builtin()), from(hot.Liberty, replacer{json: true}.builtin()))
	add("repeat", from(hot.Kilo, repeat(hot.Kilo)), from(hot.Newton, repeat(hot.Newton)), from(hot.Pike, repeat(hot.Pike)))
	add("digest", from(hot.Kilo, &Builtin{Fold: digest}))
	add("str_split", from(hot.Liberty, strSplit()))
	add("map_merge", from(hot.Mitaka, &Builtin{Selects: true, Fold: mapMerge}))
	add("map_replace", from(hot.Newton, &Builtin{Selects: true, Fold: mapReplace}))
	add("yaql", from(hot.Newton, query()), Form{hot.Pike, query(), Anywhere})
	add("if", from(hot.Newton, choice(3)), from(hot.Wallaby, choice(2)))
	add("equals", Form{hot.Newton, equals(), InConditions})
	add("not", Form{hot.Newton, negation(), InConditions})
	add("and", Form{hot.Newton, junction(false), InConditions})
	add("or", Form{hot.Newton, junction(true), InConditions})
	add("filter", from(hot.Ocata, filter()))
	add("str_replace_strict", from(hot.Ocata, replacer{json: true, strict: true}.builtin()))
	add("str_replace_vstrict", from(hot.Pike, replacer{json: true, strict: true, refuseEmpty: true}.builtin()))
	add("make_url", from(hot.Pike, makeURL()))
	add("list_concat", from(hot.Pike, &Builtin{Selects: true, Fold: listConcat}))
	add("list_concat_unique", from(hot.Pike, &Builtin{Selects: true, Fold: listConcatUnique}))
	add("contains", Form{hot.Pike, contains(), Anywhere})

	add("Fn::Select", from(hot.Icehouse, fnSelect()), Form{Since: hot.Liberty})
	for name, d := range map[string]definition{
		"Ref":                 function.Macro[Context](ref),
		"Fn::Join":            joinOne(),
		"Fn::Split":           fnSplit(),
		"Fn::Replace":         fnReplace(),
		"Fn::Base64":          &Builtin{Fold: fnBase64},
		"Fn::GetAZs":          &Builtin{Fold: func(Context, value.Value) (value.Value, error) { return nil, function.ErrUnknown }},
		"Fn::MemberListToMap": fnMemberListToMap(),
		"Fn::ResourceFacade":  resourceFacade("Metadata", "UpdatePolicy", "DeletionPolicy"),
	} {
		add(name, from(hot.Icehouse, d), Form{Since: hot.Juno})
	}
	return table
}
