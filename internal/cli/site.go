package cli

import (
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/interpreter/puppet"
)

// siteSettings say what a site's server has and its checkout lacks, or what stands in for that.
type siteSettings struct {
	serverFacts, settings *value.Hash
}

func siteFlags() []*flag { return everyNodeFlags() }

func siteKeys() []*configKey {
	return slices.Concat(everyNodeKeys(), []*configKey{
		hashKey("server-facts", func(s *settings) **value.Hash { return &s.site.serverFacts }),
		hashKey("settings", func(s *settings) **value.Hash { return &s.site.settings }),
	})
}

func (s *siteSettings) addTo(options *puppet.Options) {
	options.ServerFacts, options.Settings = s.serverFacts, s.settings
}
