package puppet

import (
	"cmp"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/settings"
	"github.com/purser-iac/purser/internal/rubytext"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/internal/suggest"
)

// Eyaml says how the encrypted values in Hiera's data are read. By default they need the keys that hiera.yaml names.
type Eyaml struct {
	// PrivateKey and PublicKey, unless empty, are files that replace those.
	PrivateKey, PublicKey string
	// MayStandIn replaces each value by a stand-in if there is no private key, and MustStandIn even if there is one.
	// A stand-in is a secret, and changes when the ciphertext does.
	MayStandIn, MustStandIn bool
}

// prepareServer checks what the options say of the Puppet server, and makes it safe for compiles to share.
func (e *Environment) prepareServer() error {
	e.mocks = mockedFunctions(e.options.Mocks)
	files := e.store.Reader()
	for _, file := range []*string{&e.options.HieraConfig, &e.options.Eyaml.PrivateKey, &e.options.Eyaml.PublicKey} {
		if *file = source.Absolute(e.options.Files, *file); *file != "" && files.Kind(*file) != source.File {
			what := "eyaml key"
			if file == &e.options.HieraConfig {
				what = "global Hiera configuration"
			}
			return errorAt(nil, "There is no %s at %s", what, *file)
		}
	}
	if e.options.ServerFacts != nil {
		value.Freeze(e.options.ServerFacts)
	}
	if e.options.Settings == nil {
		return nil
	}
	value.Freeze(e.options.Settings)
	known := settings.New(e.options.Compat, settings.Environment{})
	for _, entry := range e.options.Settings.Entries() {
		if _, found := known.Get(entry.Key); !found {
			name, names := rubytext.ToS(entry.Key), make([]string, known.Len())
			for i, key := range known.Keys() {
				names[i] = rubytext.ToS(key)
			}
			return errorAt(nil, "Puppet %d has no setting '%s'", e.options.Compat, name).
				WithSuggestion(suggest.Nearest(name, names))
		}
	}
	return nil
}

// settings returns $settings::all_local.
func (c *compiler) settings() *value.Hash {
	e, name := c.env, cmp.Or(c.node.Environment, defaultEnvironment) // a classifier changes no setting
	all, _ := e.settings.Get(name, func() (*value.Hash, error) {
		own := settings.Environment{Name: name, Manifest: e.layout.Manifest, ModulePath: e.layout.ModulePath}
		all := settings.New(e.options.Compat, own).Clone()
		all.SetString("storeconfigs", value.Bool(e.options.PuppetDB != nil))
		if e.options.HieraConfig != "" {
			all.SetString("hiera_config", value.NewString(e.options.HieraConfig))
		}
		value.Freeze(layOver(all, e.options.Settings))
		return all, nil
	})
	return all
}

// layOver sets in a hash each entry of another, which may be nil, and returns the first.
func layOver(hash, over *value.Hash) *value.Hash {
	if over != nil {
		for _, entry := range over.Entries() {
			hash.Set(entry.Key, entry.Value)
		}
	}
	return hash
}
