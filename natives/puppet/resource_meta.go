package puppet

import (
	"errors"
	"sync"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/natives"
)

// Metaparameters returns the attributes that every resource, class and defined type takes.
// The caller must not change the list.
func Metaparameters() []natives.Attribute { return metaparameters() }

var metaparameters = sync.OnceValue(func() []natives.Attribute {
	return declareAttributes("schedule alias tag require subscribe before notify stage",
		checkedAttribute("noop", acceptNoop),
		checkedAttribute("audit", acceptAudit),
		checkedAttribute("loglevel", acceptWord("debug info notice warning err alert emerg crit verbose=info")),
	)
})

// IsMetaparameter reports whether name is one of the [Metaparameters].
func IsMetaparameter(name string) bool {
	switch name {
	case "noop", "schedule", "audit", "loglevel", "alias", "tag", "require", "subscribe", "before", "notify", "stage":
		return true
	}
	return false
}

func acceptNoop(i *natives.Instance, v value.Value) (value.Value, error) {
	word, err := acceptTrueOrFalse(i, v)
	return value.Bool(word == value.Symbol("true")), err
}

func acceptAudit(i *natives.Instance, v value.Value) (value.Value, error) {
	names := itemsOf(v)
	for _, item := range names {
		name, ok := value.Text(item)
		valid := name == "name" || name == "all" && len(names) == 1 || IsMetaparameter(name) ||
			i.Type != nil && i.Type.Attribute(name) != nil
		if !ok || !valid {
			return nil, errors.New("cannot audit what is not a valid attribute; give attribute names, or all")
		}
	}
	return v, nil
}
