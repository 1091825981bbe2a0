package puppet

import (
	"fmt"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/settings"
	"github.com/purser-iac/purser/internal/puppet/syntax"
)

const (
	mainTitle     = "main"
	settingsClass = "settings"
)

// seed sets the variables and adds the resources that every catalog starts with.
func (c *compiler) seed() error {
	if own := c.definitions[settingsClass]; own != nil {
		return errorAt(own.at, "purser cannot evaluate a class called settings, the name of Puppet's own").WithCode("unsupported")
	}
	c.node.Facts = usableFacts(c.node.Facts)
	if err := c.seedVariables(); err != nil {
		return err
	}
	stageKind, err := c.resourceKind("stage")
	if err != nil || stageKind == nil {
		return fmt.Errorf("the table of resource types lacks stage: %w", err)
	}
	stage := c.top.newResource(stageKind, mainTitle, nil)
	settingsResource := c.top.newResource(c.classKind, "Settings", nil)
	c.main = c.top.newResource(c.classKind, mainTitle, nil)
	stage.Tags, c.main.Tags, settingsResource.Tags = []string{"stage"}, []string{"class"}, []string{"class", settingsClass}
	for _, r := range []*resource{stage, settingsResource, c.main} {
		r.evaluated, r.builtIn, r.definition = true, true, c.top.source
		if err := c.register(r); err != nil {
			return err
		}
	}
	stage.oddTitle, c.main.oddTitle, stage.source = value.Symbol(mainTitle), value.Symbol(mainTitle), &definition{}
	stageKind.instances = nil // no collector finds the main stage
	c.contain(stage, settingsResource, nil)
	c.contain(stage, c.main, nil)
	c.top.resource, c.top.Resource = c.main, &c.main.Resource

	settingsResource.definition = &definition{what: aClass, name: settingsClass, title: "Settings", routine: &syntax.Routine{}}
	c.definitions[settingsClass] = settingsResource.definition
	c.classes[settingsClass] = c.top.newFrame(settingsResource)
	return c.addClassName(settingsClass)
}

func (c *compiler) seedVariables() error {
	version := value.NewFrozenString(settings.Version(c.env.options.Compat))
	environment, main := value.NewFrozenString(c.node.environment()), value.NewFrozenString(mainTitle)
	serverFacts := &value.Hash{}
	serverFacts.SetString("serverversion", version)
	layOver(serverFacts, c.env.options.ServerFacts)
	serverFacts.SetString("environment", environment)

	c.top.Reserve(c.node.Facts.Len() + 16)
	if err := c.seedClassification(); err != nil {
		return err
	}
	for _, facts := range []*value.Hash{c.node.Facts, serverFacts} { // the first to set a name keeps it
		for _, fact := range facts.Entries() {
			if name, ok := value.Text(fact.Key); ok && name != "environment" && name != "trusted" {
				c.top.Define(name, fact.Value)
			}
		}
	}
	for _, variable := range []catalog.Parameter{
		{Name: "environment", Value: environment},
		{Name: "trusted", Value: value.Freeze(layOver(trustedFacts(c.node.Name), c.node.Trusted))},
		{Name: "server_facts", Value: value.Freeze(serverFacts)},
		{Name: "facts", Value: c.node.Facts},
		{Name: "module_name", Value: value.NewFrozenString("")},
		{Name: "title", Value: main},
		{Name: "name", Value: main},
	} {
		if !c.top.Define(variable.Name, variable.Value) {
			return fmt.Errorf("Cannot reassign variable '$%s', which Puppet sets itself: the node has a fact of that name", variable.Name)
		}
	}
	return nil
}

func trustedFacts(certname string) *value.Hash {
	trusted := value.NewHash(6)
	trusted.SetString("authenticated", value.NewString("local"))
	trusted.SetString("certname", value.NewString(certname))
	trusted.SetString("extensions", &value.Hash{})
	hostname, domain, hasDomain := strings.Cut(certname, ".")
	trusted.SetString("hostname", value.NewString(hostname))
	trusted.SetString("domain", nil)
	if hasDomain {
		trusted.SetString("domain", value.NewString(domain))
	}
	trusted.SetString("external", &value.Hash{})
	return trusted
}

// usableFacts returns the facts frozen, and with each null made an empty string as Puppet does.
func usableFacts(facts *value.Hash) *value.Hash {
	if facts == nil {
		facts = &value.Hash{}
	}
	return value.Freeze(withoutNulls(facts)).(*value.Hash)
}

// withoutNulls leaves v as it is, and copies only the arrays and hashes that lead to a null.
func withoutNulls(v value.Value) value.Value {
	switch given := v.(type) {
	case nil:
		return value.NewString("")
	case *value.Array:
		array := given
		for i, item := range given.Items {
			if usable := withoutNulls(item); usable != item {
				if array == given {
					array = given.Clone()
				}
				array.Items[i] = usable
			}
		}
		return array
	case *value.Hash:
		hash := given
		for _, entry := range given.Entries() {
			if usable := withoutNulls(entry.Value); usable != entry.Value {
				if hash == given {
					hash = given.Clone()
				}
				hash.Set(entry.Key, usable)
			}
		}
		return hash
	}
	return v
}
