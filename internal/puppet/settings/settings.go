// Package settings gives the values of Puppet's settings that code can read: the defaults of a Puppet Server that
// is installed from its makers' packages and called "puppet".
package settings

import (
	_ "embed"
	"strconv"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/jsonread"
)

//go:embed defaults.json
var defaults string

// Environment holds the settings that an environment decides.
type Environment struct {
	Name       string
	Manifest   string
	ModulePath []string
}

// Version returns the release of Puppet whose answers purser gives for a major version.
func Version(compat int) string {
	if compat == 7 {
		return "7.23.0"
	}
	return "8.26.2"
}

// New returns every setting by name, frozen.
func New(compat int, environment Environment) *value.Hash {
	parsed, err := jsonread.Parse("defaults.json", defaults)
	if err != nil {
		panic(err) // the file is part of the program, and a test reads it
	}
	all := &value.Hash{}
	for _, section := range []string{"all", strconv.Itoa(compat)} {
		table, _ := parsed.(*value.Hash).GetString(section)
		for _, entry := range table.(*value.Hash).Entries() {
			all.Set(entry.Key, entry.Value)
		}
	}
	all.SetString("environment", value.NewString(environment.Name))
	all.SetString("manifest", value.NewString(environment.Manifest))
	all.SetString("modulepath", value.NewString(strings.Join(environment.ModulePath, ":")))
	value.Freeze(all)
	return all
}
