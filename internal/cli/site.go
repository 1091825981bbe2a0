package cli

import (
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/layout"
	"github.com/purser-iac/purser/interpreter/puppet"
)

// siteSettings say what a site's server has and its checkout lacks, or what stands in for that.
type siteSettings struct {
	serverFacts, settings *value.Hash
	hieraConfig           string
	eyaml                 puppet.Eyaml
	mocks                 []puppet.Mock
	ignoredModules        []string
	checks                puppet.Checks
}

func siteFlags() []*flag {
	return append(everyNodeFlags(), only([]string{languagePuppet},
		pathFlag("hiera-config", "the hiera.yaml `FILE` of the global layer, in version 5 or 3",
			func(s *settings) *string { return &s.site.hieraConfig }),
		oneOf("eyaml", "the `WAY` to read encrypted values; auto gives stand-ins if there is no key", "auto",
			[]string{"auto", "keys", "stand-ins"}, func(s *settings, word string) {
				s.site.eyaml.MayStandIn, s.site.eyaml.MustStandIn = word == "auto", word == "stand-ins"
			}),
		pathFlag("eyaml-private-key", "the `FILE` of eyaml's private key (default: hiera.yaml's)",
			func(s *settings) *string { return &s.site.eyaml.PrivateKey }),
		pathFlag("eyaml-public-key", "the `FILE` of eyaml's public key (default: hiera.yaml's)",
			func(s *settings) *string { return &s.site.eyaml.PublicKey }),
		&flag{name: "ignore-module", usage: "accept the classes and defined types of this `MODULE` unevaluated; may repeat",
			repeats: true, set: addIgnoredModules},
		switchFlag("strict", "make errors of the checks that warn, and check hash keys too",
			func(s *settings) *bool { return &s.site.checks.Strict }),
	)...)
}

// siteKeys are the keys of the configuration file for every command that compiles.
func siteKeys() []*configKey {
	return slices.Concat(everyNodeKeys(), []*configKey{
		hashKey("server-facts", func(s *settings) **value.Hash { return &s.site.serverFacts }),
		hashKey("settings", func(s *settings) **value.Hash { return &s.site.settings }),
		{name: "mocks", set: setMocks},
		listKey("disable-checks", disableCheck),
		listKey("known-users", func(s *settings, name string) error {
			s.site.checks.KnownUsers = append(s.site.checks.KnownUsers, name)
			return nil
		}),
		listKey("known-groups", func(s *settings, name string) error {
			s.site.checks.KnownGroups = append(s.site.checks.KnownGroups, name)
			return nil
		}),
	})
}

func (s *siteSettings) addTo(options *puppet.Options) {
	options.ServerFacts, options.Settings, options.HieraConfig = s.serverFacts, s.settings, s.hieraConfig
	options.Eyaml, options.Mocks, options.IgnoreModules, options.Checks = s.eyaml, s.mocks, s.ignoredModules, s.checks
}

// listKey declares a key whose value is a word or a list of them.
func listKey(name string, add func(s *settings, word string) error) *configKey {
	return &configKey{name: name, set: func(s *settings, entry configEntry) error {
		for _, item := range itemsOf(entry.value) {
			if item.Kind != yaml.ScalarNode {
				return catalog.Errorf(entry.placeOf(item), "it takes a list of names")
			}
			if err := add(s, item.Value); err != nil {
				return catalog.Locate(err, entry.placeOf(item))
			}
		}
		return nil
	}}
}

// itemsOf returns the items of a list, and anything else as a list of one.
func itemsOf(node *yaml.Node) []*yaml.Node {
	if node = unaliased(node); node.Kind == yaml.SequenceNode {
		return node.Content
	}
	return []*yaml.Node{node}
}

func unaliased(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func (e configEntry) placeOf(node *yaml.Node) catalog.Position {
	return catalog.Position{File: e.at.File, Line: node.Line}
}

func disableCheck(s *settings, code string) error {
	codes := []string{
		string(puppet.MissingSource), string(puppet.UnknownAccount), string(puppet.UnknownVariable), string(puppet.MissingKey),
	}
	if !slices.Contains(codes, code) {
		return fmt.Errorf("'%s' is not %s%s", code, listed(codes), didYouMean(code, codes))
	}
	s.site.checks.Off = append(s.site.checks.Off, puppet.Check(code))
	return nil
}

func addIgnoredModules(s *settings, names, _ string) error {
	for name := range strings.SplitSeq(names, ",") {
		if name = strings.TrimSpace(name); !layout.IsModuleName(name) {
			return fmt.Errorf("'%s' is no name of a module: give it in lower case and without its author, as in apache", name)
		}
		s.site.ignoredModules = append(s.site.ignoredModules, name)
	}
	return nil
}
