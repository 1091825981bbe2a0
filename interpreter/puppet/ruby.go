package puppet

import (
	"crypto/sha256"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/callsite"
	"github.com/purser-iac/purser/internal/puppet/hieracontext"
	"github.com/purser-iac/purser/internal/puppet/layout"
	"github.com/purser-iac/purser/internal/puppet/rubyapi"
	"github.com/purser-iac/purser/internal/puppet/rubygems"
	"github.com/purser-iac/purser/internal/puppet/rubypops"
	"github.com/purser-iac/purser/internal/puppet/rubytype"
	"github.com/purser-iac/purser/internal/puppet/rubyworker"
	"github.com/purser-iac/purser/internal/puppet/syntax"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/ruby/core/number"
	"github.com/purser-iac/purser/internal/ruby/library/json"
	"github.com/purser-iac/purser/internal/ruby/standard"
	builtin "github.com/purser-iac/purser/natives/puppet"
)

var rubyRuntime = sync.OnceValue(func() *ruby.Runtime {
	puppets := []ruby.Library{rubypops.Library(), rubytype.Library(), hieracontext.Library()}
	puppets = append(puppets, rubygems.Libraries()...)
	return ruby.NewRuntime(slices.Concat(standard.Libraries(), rubyapi.Libraries(), puppets)...)
})

// rubyState is one compile's Ruby.
type rubyState struct {
	bridge *rubyapi.Bridge
	loader *rubytype.Loader
	// shares is true if the compile may use an interpreter that others have used and will.
	shares bool
	// hasDataTypes keeps the compile from sharing aliases, which might lead to a type whose code is its own.
	hasDataTypes bool

	plan          handOver
	worker        *rubyworker.Session
	workerFailure error
	// lackOfType is what the interpreter lacked for loading a type.
	lackOfType *ruby.UnsupportedError
	ran        []programRun
	ranProgram bool
}

// rubyBridge starts the compile's interpreter when it is first needed.
func (c *compiler) rubyBridge() (*rubyapi.Bridge, error) {
	if c.ruby.bridge != nil {
		return c.ruby.bridge, nil
	}
	machine := ruby.Host{Context: c.ctx, Files: c.files, Now: c.env.options.Now, LoadPath: c.rubyLoadPath}
	var bridge *rubyapi.Bridge
	if c.ruby.shares {
		bridge = c.env.interpreters.take(machine, rubyHost{c})
	} else {
		bridge = rubyapi.New(rubyRuntime(), machine, rubyHost{c})
	}
	in := bridge.Interpreter()
	c.ruby.bridge, c.ruby.loader = bridge, rubytype.Attach(in, typeHost{c})
	if c.env.options.Repeatable {
		number.ReplaceChance(in, rand.NewChaCha8(sha256.Sum256([]byte(c.node.Name))))
	}
	c.attachWorker(bridge, c.ruby.loader)
	if c.env.options.Compat == 7 {
		if _, err := in.Require(json.PSONFeature); err != nil {
			return nil, bridge.Error(err)
		}
	}
	return bridge, nil
}

func (c *compiler) rubyLoadPath() []string {
	var folders []string
	for _, module := range c.env.layout.Modules() {
		folders = append(folders, module.Path+"/lib")
	}
	return folders
}

func (c *compiler) closeRuby() {
	if c.ruby.worker != nil {
		c.ruby.workerFailure = c.ruby.worker.Close()
	}
	if c.ruby.bridge != nil {
		c.ruby.bridge.Interpreter().Close()
	}
}

type rubyFunction struct{ rubyapi.Function }

func (c *compiler) loadRubyFunction(name string, found layout.Found) (function, error) {
	bridge, err := c.rubyBridge()
	if err != nil {
		return nil, err
	}
	load := bridge.LoadFunction
	if found.Folder == layout.LegacyFunctions {
		load = bridge.LoadLegacyFunction
	}
	loaded, err := load(name, found.Path)
	if err != nil {
		return nil, err
	}
	return rubyFunction{loaded}, nil
}

// strayLegacyFunction returns a 3.x function that has no file of its own, if Ruby code has created it by now, or nil.
func (c *compiler) strayLegacyFunction(name string) function {
	if c.ruby.bridge != nil {
		if created, ok := c.ruby.bridge.CreatedLegacyFunction(name); ok {
			return rubyFunction{created}
		}
	}
	return nil
}

func (r rubyFunction) call(caller *frame, args []value.Value, block builtin.Lambda) (value.Value, error) {
	return r.Call(rubyScope{caller}, args, block)
}

func (r rubyFunction) signatures(*compiler) ([]*types.Signature, error) { return r.Signatures(), nil }

func (c *compiler) loadRubyDataType(name, file string) (types.Type, error) {
	bridge, err := c.rubyBridge()
	if err != nil {
		return nil, err
	}
	loaded, err := bridge.LoadDataType(name, file)
	if err != nil {
		return nil, err
	}
	c.ruby.hasDataTypes, c.dataTypes.known[name] = true, loaded.Type
	body, err := syntax.ParseExpression("{ "+loaded.Interface+"\n}", syntax.Options{Compat: c.env.options.Compat})
	if _, isHash := body.(*syntax.Hash); err == nil && !isHash {
		err = errors.New("it is not the inside of a hash")
	}
	if err == nil {
		err = (&typeReader{c: c}).define(loaded.Type, body)
	}
	if err != nil {
		delete(c.dataTypes.known, name)
		return nil, errorAt(nil, "The interface of the data type %s in %s is not valid: %s",
			capitalized(name), file, catalog.Locate(err, catalog.Position{}).Text)
	}
	return loaded.Type, loaded.Implement()
}

// RenderERB implements [callsite.Site].
func (f *frame) RenderERB(template callsite.Template) (*value.String, error) {
	defer f.enterTemplate(template).Leave()
	bridge, err := f.c.rubyBridge()
	if err != nil {
		return nil, err
	}
	return bridge.RenderERB(rubyScope{f}, template)
}
