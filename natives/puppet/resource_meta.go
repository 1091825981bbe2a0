package puppet

import (
	"sync"

	"github.com/purser-iac/purser/natives"
)

// Metaparameters returns the attributes that every resource, class and defined type takes.
// The caller must not change the list.
func Metaparameters() []natives.Attribute { return metaparameters() }

var metaparameters = sync.OnceValue(func() []natives.Attribute {
	return []natives.Attribute{
		{Name: "noop"}, {Name: "schedule"}, {Name: "audit"}, {Name: "loglevel"}, {Name: "alias"}, {Name: "tag"},
		{Name: "require"}, {Name: "subscribe"}, {Name: "before"}, {Name: "notify"}, {Name: "stage"},
	}
})

// IsMetaparameter reports whether name is one of the [Metaparameters].
func IsMetaparameter(name string) bool {
	switch name {
	case "noop", "schedule", "audit", "loglevel", "alias", "tag", "require", "subscribe", "before", "notify", "stage":
		return true
	}
	return false
}
