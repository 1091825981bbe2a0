package puppet

import (
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/layout"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/natives"
)

// nativeType returns the type of a plain name that is written in Go or Ruby, or nil.
// Puppet's own types come first, then those of modules, then those that its packages bundle.
func (c *compiler) nativeType(name string) (*natives.ResourceType, error) {
	declared, found := c.env.options.ResourceTypes.Get(name)
	if found && !isBundledType(name) {
		return declared, nil
	}
	file := c.rubyTypeFile(name)
	if file == "" {
		return declared, nil
	}
	bridge, err := c.rubyBridge()
	if err != nil {
		return nil, err
	}
	loaded, err := c.ruby.loader.Load(name, file)
	if err != nil {
		bridge.Interpreter().Unrepeatable()
		failure := *catalog.Locate(bridge.Error(err), catalog.Position{})
		c.ruby.lackOfType = bridge.Lack()
		failure.Text, failure.Position = "Could not load the resource type "+name+": "+failure.Error(), catalog.Position{}
		return nil, &failure
	}
	if loaded == nil {
		bridge.Interpreter().Unrepeatable()
		c.warn("empty-type-file", &catalog.Position{File: file}, "This file declares no resource type named %s", name)
		return declared, nil
	}
	return loaded, nil
}

func (c *compiler) rubyTypeFile(name string) string {
	return c.env.rubyTypeFiles.Get(c.files, name, func(files *source.Reader) string {
		return c.env.layout.Holder(files, layout.RubyTypes, name+".rb")
	})
}

// typeHost implements [rubytype.Host].
type typeHost struct{ c *compiler }

func (h typeHost) ResourceType(name string) (*natives.ResourceType, error) {
	declared, err := h.c.nativeType(name)
	return declared, h.c.ruby.bridge.Exception(err)
}

func (h typeHost) HasResourceType(name string) bool {
	_, found := h.c.env.options.ResourceTypes.Get(name)
	return found || h.c.rubyTypeFile(name) != ""
}

func (h typeHost) HasProviders(name string) bool {
	for _, module := range h.c.env.layout.Holders(h.c.files, layout.RubyProviders, name) {
		entries, _ := h.c.files.List(module.Path + "/" + layout.RubyProviders + "/" + name) // a file holds none
		for _, entry := range entries {
			if strings.HasSuffix(entry.Name, ".rb") {
				return true
			}
		}
	}
	return false
}

func (h typeHost) Mismatch(dataType string, v value.Value) (string, error) {
	expected, err := h.c.parseType(dataType)
	if err != nil || types.IsInstance(expected, v) {
		return "", err
	}
	return types.DescribeMismatch("it", expected, v), nil
}

func (h typeHost) AgentLog(level catalog.Level, text string, at catalog.Position) {
	if level < catalog.LevelWarning || !h.c.env.options.SkipChecks {
		h.c.state.LogOnce(catalog.Message{Level: level, Code: "agent", Text: text, Position: at})
	}
}

// isBundledType reports whether Puppet's packages ship the named type as a module. Unlike Puppet's own types,
// these yield to a type of the same name on the module path.
func isBundledType(name string) bool {
	switch name {
	case "augeas", "cron", "host", "mount", "scheduled_task", "selboolean", "selmodule", "ssh_authorized_key", "sshkey",
		"yumrepo", "zfs", "zone", "zpool":
		return true
	}
	return false
}
