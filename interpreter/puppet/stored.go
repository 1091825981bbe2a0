package puppet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/puppetdb/jsonb"
	"github.com/purser-iac/purser/internal/puppetdb/wire"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/rubytext"
)

// serveRequests gives those who asked the published catalog as Puppet would send it to PuppetDB.
func (c *compiler) serveRequests() {
	for _, request := range wire.Requests(c.ctx) {
		stored := &wire.Catalog{Environment: c.node.environment(), Version: "0"}
		for _, r := range c.resources {
			if r.Exported || !r.virtual && (request.Types == nil || request.Types[r.Type]) {
				stored.Resources = append(stored.Resources, c.storedResource(r))
			}
		}
		if request.Types == nil {
			stored.Edges = c.storedEdges()
		}
		request.Catalog.Store(stored)
	}
}

func (r *resource) isStored() bool { return r.Exported || !r.virtual }

func (c *compiler) storedResource(r *resource) wire.Resource {
	stored := wire.Resource{Type: r.Type, Title: r.Title, Exported: r.Exported, Tags: r.Tags}
	if c.exporters[r] == "" {
		stored.File, stored.Line = r.Position.File, r.Position.Line
	}
	parameters := value.NewHash(len(r.Parameters))
	for _, parameter := range r.Parameters {
		if _, isSecret := parameter.Value.(*value.Sensitive); !isSecret && parameter.Value != nil {
			parameters.SetString(parameter.Name, stringified(cmp.Or(c.richValues[parameter.Value], parameter.Value), 0))
		}
	}
	r.storeAliases(parameters)
	for _, unordered := range []string{"alias", "audit", "before", "check", "notify", "require", "subscribe", "tag"} {
		v, _ := parameters.GetString(unordered)
		if array, ok := v.(*value.Array); ok {
			slices.SortStableFunc(array.Items, func(a, b value.Value) int { return strings.Compare(rubytext.ToS(a), rubytext.ToS(b)) })
		}
	}
	stored.Parameters, _ = jsonb.Canonical(parameters) // stringified leaves nothing that JSON lacks
	return stored
}

// storeAliases makes the namevar one more alias, as Puppet does where it alone identifies a resource.
func (r *resource) storeAliases(parameters *value.Hash) {
	if len(r.kind.keys) > 1 {
		return
	}
	given, _ := parameters.GetString("alias")
	aliases := slices.DeleteFunc(value.Flatten(given), func(alias value.Value) bool { return alias == nil })
	name, _ := parameters.GetString(r.kind.namevar)
	if name != nil && (r.kind.native == nil || !r.kind.native.KeysMayRepeat) &&
		!slices.ContainsFunc(aliases, func(alias value.Value) bool { return value.Same(alias, name) }) {
		aliases = append(aliases, name)
	}
	if len(aliases) > 0 {
		parameters.SetString("alias", value.NewArray(aliases...))
	}
}

// toData is [types.ToData]. For a request it remembers the rich values, which PuppetDB gets as strings instead.
func (c *compiler) toData(v value.Value) (value.Value, error) {
	data, err := types.ToData(v)
	if _, isText := data.(*value.String); !isText && data != v && len(wire.Requests(c.ctx)) > 0 {
		if c.richValues == nil {
			c.richValues = map[value.Value]value.Value{}
		}
		c.richValues[data] = v
	}
	return data, err
}

// stringified returns a copy of a value, with a string for each thing that JSON lacks.
func stringified(v value.Value, depth int) value.Value {
	if depth >= value.MaxDepth/2 { // only a failed compile leaves a value that holds itself
		return nil
	}
	switch v := v.(type) {
	case nil, value.Int, value.Bool:
		return v
	case *value.String:
		if v.Binary() {
			return value.NewString(types.Binary(v.String()).String())
		}
		return v
	case value.Float:
		if v-v == 0 { // finite
			return v
		}
	case *value.Array:
		items := make([]value.Value, len(v.Items))
		for i, item := range v.Items {
			items[i] = stringified(item, depth+1)
		}
		return value.NewArray(items...)
	case *value.Hash:
		hash := value.NewHash(v.Len())
		for _, entry := range v.Entries() {
			key := rubytext.ToS(entry.Key)
			if key == "__ptype" || key == "__pvalue" {
				key = "reserved key: " + key
			}
			hash.SetString(key, stringified(entry.Value, depth+1))
		}
		return hash
	case *value.Sensitive:
		return value.NewString("#<" + value.Redacted + ">") // Puppet adds a number that differs from run to run
	case *regex.Regexp:
		return value.NewString(v.Inspect())
	}
	return value.NewString(rubytext.ToS(v))
}

func (c *compiler) storedEdges() (edges []wire.Edge) {
	seen := map[wire.Edge]bool{}
	add := func(source, target *resource, relationship string) {
		edge := wire.Edge{Source: wire.Reference{Type: source.Type, Title: source.Title},
			Target: wire.Reference{Type: target.Type, Title: target.Title}, Relationship: relationship}
		if source.isStored() && target.isStored() && !seen[edge] {
			seen[edge], edges = true, append(edges, edge)
		}
	}
	for _, r := range c.resources {
		for _, inside := range r.contents {
			add(r, inside, "contains")
		}
		for _, parameter := range r.Parameters {
			kind, holderFirst, orders := ordering(parameter.Name)
			if !orders || r.virtual {
				continue
			}
			for _, item := range value.Flatten(parameter.Value) {
				switch other, _ := c.referredTo(item); {
				case other == nil:
				case holderFirst && kind == catalog.EdgeNotify:
					add(r, other, "notifies")
				case holderFirst:
					add(r, other, "before")
				case kind == catalog.EdgeNotify:
					add(other, r, "subscription-of")
				default:
					add(other, r, "required-by")
				}
			}
		}
	}
	return edges
}
