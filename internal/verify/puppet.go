package verify

import (
	"cmp"
	"context"
	_ "embed" // for the script
	"encoding/json"
	"errors"
	"slices"
	"sync"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/layout"
	"github.com/purser-iac/purser/internal/puppet/settings"
	"github.com/purser-iac/purser/internal/realpuppet"
	"github.com/purser-iac/purser/internal/report"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/interpreter/puppet"
)

//go:embed compile.rb
var script string

// patience is how many seconds Puppet has for a node.
const patience = 600

// Puppet is the installed one, with a process for each node that is being compiled at the same time.
type Puppet struct {
	Version  string
	Major    int
	Isolated bool

	options realpuppet.Options
	lock    sync.Mutex
	idle    []*realpuppet.Puppet
}

// Start loads the Puppet of a program, or the installed one if that is empty. Its processes end with ctx.
func Start(ctx context.Context, program string) (*Puppet, error) {
	ruby, err := realpuppet.Find(program)
	if err != nil {
		return nil, err
	}
	options := realpuppet.Options{Ruby: ruby, Script: script}
	first, err := realpuppet.Start(ctx, options)
	if err != nil {
		return nil, err
	}
	return &Puppet{
		Version: first.Version, Major: first.Major(), Isolated: first.Isolated,
		options: options, idle: []*realpuppet.Puppet{first},
	}, nil
}

// ServerFacts returns those that are given, which may be nil, with Puppet's own version unless they have one.
func (p *Puppet) ServerFacts(given *value.Hash) *value.Hash {
	all := cmp.Or(given, &value.Hash{}).Clone()
	if _, has := all.GetString("serverversion"); !has {
		all.SetString("serverversion", value.NewString(p.Version))
	}
	return all
}

// Close ends the processes, once no node is being compiled.
func (p *Puppet) Close() (err error) {
	for _, process := range p.idle {
		err = errors.Join(err, process.Close())
	}
	return err
}

// An answer has Catalog or Error, or neither if the process for the node died.
type answer struct {
	Catalog, Error string
	Secrets        []string
}

func (p *Puppet) ask(ctx context.Context, job json.RawMessage) (a answer, err error) {
	process := p.take()
	if process == nil {
		if process, err = realpuppet.Start(ctx, p.options); err != nil {
			return a, err
		}
	}
	if err = process.Ask(job, &a); process.Spent() {
		return a, errors.Join(err, process.Close())
	}
	p.lock.Lock()
	defer p.lock.Unlock()
	p.idle = append(p.idle, process)
	return a, nil
}

// take returns an idle process, or nil.
func (p *Puppet) take() (process *realpuppet.Puppet) {
	p.lock.Lock()
	defer p.lock.Unlock()
	if last := len(p.idle) - 1; last >= 0 {
		process, p.idle = p.idle[last], p.idle[:last]
	}
	return process
}

// sharedInputs returns what every job says, in the terms of realpuppet's host.rb. Puppet is left to read
// environment.conf by itself, so that this is verified too.
func sharedInputs(options puppet.Options) (inputs *value.Hash, root string, err error) {
	target := source.Absolute(nil, options.Target)
	where, err := layout.Open(source.NewStore(nil), layout.Options{Target: target, ModulePath: []string{}})
	if err != nil {
		return nil, "", err
	}
	inputs = &value.Hash{}
	inputs.SetString("seconds", value.Int(patience))
	inputs.SetString("root", value.NewString(where.Root))
	if where.Manifest == target {
		inputs.SetString("manifest", value.NewString(target))
	}
	if len(options.ModulePath) > 0 {
		inputs.SetString("modulepath", value.NewStrings(options.ModulePath))
	}
	if options.HieraConfig != "" {
		inputs.SetString("hiera_config", value.NewString(options.HieraConfig))
	}
	setHash(inputs, "server_facts", options.ServerFacts)
	// Puppet's own $settings would name its private folder, and this machine.
	all := settings.New(options.Compat, settings.Environment{}).Clone()
	all.DeleteFunc(func(entry value.Entry) bool {
		name, _ := value.Text(entry.Key)
		return slices.Contains([]string{"environment", "manifest", "modulepath"}, name)
	})
	for _, entry := range cmp.Or(options.Settings, &value.Hash{}).Entries() {
		all.Set(entry.Key, entry.Value)
	}
	inputs.SetString("settings", all)
	value.Freeze(inputs)
	return inputs, where.Root, nil
}

func setHash(job *value.Hash, name string, hash *value.Hash) {
	if hash != nil {
		job.SetString(name, hash)
	}
}

func jobFor(shared *value.Hash, node puppet.Node) (json.RawMessage, error) {
	job, classes := shared.Clone(), &value.Hash{}
	for _, class := range node.Classification.Classes {
		classes.SetString(class.Name, hashOf(class.Parameters))
	}
	job.SetString("node", value.NewString(node.Name))
	job.SetString("environment", value.NewString(cmp.Or(node.Classification.Environment, node.Environment, "production")))
	job.SetString("facts", cmp.Or(node.Facts, &value.Hash{}))
	job.SetString("classes", classes)
	job.SetString("parameters", hashOf(node.Classification.Parameters))
	setHash(job, "trusted", node.Trusted)
	text, err := report.Reveal(job)
	return json.RawMessage(text), err
}

func hashOf(parameters catalog.Parameters) *value.Hash {
	hash := value.NewHash(len(parameters))
	for _, parameter := range parameters {
		hash.SetString(parameter.Name, parameter.Value)
	}
	return hash
}
