package heat

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/python"
	"github.com/purser-iac/purser/interpreter/function"
)

// servers are the resources of the generated templates whose values come from the state.
var servers = []string{"a", "b", "app.inner", "pool.0", "pool.1"}

// A generator writes random calls that give a string, a list of strings or a map of strings.
type generator struct {
	*rand.Rand
	texts, lists, maps []string // leaves
}

// expand picks a form, and fills in each S, L and M.
func (g generator) expand(depth int, leaves []string, calls ...string) string {
	if depth == 0 || g.IntN(5) == 0 {
		return leaves[g.IntN(len(leaves))]
	}
	var out strings.Builder
	for _, c := range calls[g.IntN(len(calls))] {
		switch c {
		case 'S':
			out.WriteString(g.text(depth - 1))
		case 'L':
			out.WriteString(g.list(depth - 1))
		case 'M':
			out.WriteString(g.mapping(depth - 1))
		default:
			out.WriteRune(c)
		}
	}
	return out.String()
}

func (g generator) text(depth int) string {
	return g.expand(depth, g.texts,
		"{list_join: [S, L, L]}", "{list_join: [':', [S, M]]}", "{str_replace: {template: S, params: {x: S, i: L}}}",
		"{str_split: ['-', S, 0]}", "{digest: [md5, S]}", "{if: [false, S, S]}", "{make_url: {host: S, query: M}}",
		"{yaql: {expression: '$.data.join(x)', data: L}}", "{list_join: ['', [[{contains: [S, L]}]]]}")
}

func (g generator) list(depth int) string {
	return g.expand(depth, g.lists,
		"[S, {if: [false, S]}, S]", "{list_concat: [L, null, L]}", "{list_concat_unique: [L, L]}", "{filter: [L, L]}",
		"{str_split: ['-', S]}", "{repeat: {for_each: {x: L}, template: S}}")
}

func (g generator) mapping(depth int) string {
	return g.expand(depth, g.maps, "{k: S, j: S}", "{map_merge: [M, M]}", "{map_replace: [M, {values: {x: S}}]}")
}

func (g generator) any() string {
	return "[" + g.text(3) + ", " + g.list(3) + ", " + g.mapping(3) + "]"
}

// reading adds the leaves that read a server.
func (g generator) reading(server string) generator {
	return g.with("{get_resource: "+server+"}", "{get_attr: ["+server+", list]}", "{get_attr: ["+server+", map]}").
		with("{get_attr: ["+server+", list, 1]}", "[]", "{}")
}

func (g generator) with(text, list, mapping string) generator {
	return generator{g.Rand, append([]string{text}, g.texts...), append([]string{list}, g.lists...),
		append([]string{mapping}, g.maps...)}
}

// stacks returns a root and a nested template, in which values pass through every type that is played through.
func stacks(random *rand.Rand) (main, app string) {
	g := generator{Rand: random}.with("x-y", "[x, z]", "{k: x}")
	inner := g.reading("inner").with("{get_param: text}", "{get_param: [data, l]}", "{get_param: [data, m]}")
	app = head + "parameters: {text: {type: string}, data: {type: json}}\n" +
		"resources: {inner: {type: OS::Nova::Server}}\noutputs: {all: {value: " + inner.any() + "}}"

	g = g.reading("a").reading("b").with("{get_param: 'OS::stack_name'}", "[y]", "{i: y}")
	main = head + "resources:\n  a: {type: OS::Nova::Server}\n  b: {type: OS::Nova::Server}\n" +
		"  kept: {type: OS::Heat::Value, properties: {value: " + g.any() + "}}\n"
	g = g.with("{get_attr: [kept, value, 0]}", "{get_attr: [kept, value, 1]}", "{get_attr: [kept, value, 2]}")
	main += "  app: {type: app.yaml, properties: {text: " + g.text(2) + ", data: {l: " + g.list(2) + ", m: " +
		g.mapping(2) + "}}}\n" +
		"  pool: {type: OS::Heat::ResourceGroup, properties: {count: 2, resource_def: {type: OS::Nova::Server, " +
		"properties: {name: {list_join: ['-', ['%index%', " + g.text(2) + "]]}}}}}\n"
	g = g.with("{get_attr: [app, all, 0]}", "{get_attr: [app, all, 1]}", "{get_attr: [app, all, 2]}").
		with("{get_attr: [pool, resource.1.map, k]}", "{get_attr: [pool, refs]}", "{get_attr: [pool, attributes, list, 0]}")
	return main + "outputs: {all: {value: " + g.any() + "}}", app
}

// stateOf returns a state that has the servers whose bit is set.
func stateOf(bits int) string {
	var known []string
	for i, id := range servers {
		if bits>>i&1 == 1 {
			known = append(known, fmt.Sprintf(
				`%q: {"id": "id-%d", "attributes": {"list": ["x", "l-%[2]d"], "map": {"k": "x", "m%[2]d": "i"}}}`, id, i))
		}
	}
	return `{"parameters": {"OS::stack_name": "demo-x"}, "resources": {` + strings.Join(known, ", ") + "}}"
}

// valuesOf lists every property and output.
func valuesOf(c *catalog.Catalog) value.Value {
	all := value.NewArray(c.Outputs.Values()...)
	for _, resource := range c.Resources {
		for _, parameter := range resource.Parameters {
			all.Append(parameter.Value)
		}
	}
	return all
}

func TestResolvingAResidualEqualsCompilingWithTheState(t *testing.T) {
	const runs = 300
	full, withResiduals := stateOf(1<<len(servers)-1), 0
	for seed := range uint64(runs) {
		random := rand.New(rand.NewPCG(seed, 0))
		main, app := stacks(random)
		compile := func(main, state string) *catalog.Catalog {
			compiled, err := Compile(t.Context(), optionsFor(main, "app.yaml", app, "state.json", state))
			if err != nil {
				t.Fatalf("seed %d: %v\n%s\n%s", seed, err, main, app)
			}
			return compiled
		}
		partial := "{}"
		if seed%2 == 1 {
			partial = stateOf(random.IntN(1 << len(servers)))
		}
		want, residual := valuesOf(compile(main, full)), valuesOf(compile(main, partial))
		if !function.Known(residual) {
			withResiduals++
		}
		// The residual becomes the output of a flat template, whose resources are named by their full ids.
		flat := head + "outputs: {all: {value: " + python.JSON(function.Spell(residual)) + "}}\nresources:\n"
		for _, id := range servers {
			flat += "  " + id + ": {type: OS::Nova::Server}\n"
		}
		got, _ := compile(flat, full).Outputs.GetString("all")
		if !function.Known(want) || python.JSON(got) != python.JSON(want) {
			t.Fatalf("seed %d:\ngot  %s\nwant %s\n%s\n%s", seed, python.JSON(got), python.JSON(want), main, app)
		}
	}
	if withResiduals < runs*9/10 {
		t.Errorf("only %d of %d runs had a residual", withResiduals, runs)
	}
}
