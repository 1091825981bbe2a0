package heat_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"strings"
	"testing/fstest"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/interpreter/heat"
	"github.com/purser-iac/purser/natives"
	builtin "github.com/purser-iac/purser/natives/heat"
)

func ExampleCompile() {
	compiled, err := heat.Compile(context.Background(), heat.Options{
		Template:     "../../fixtures/heat-example/stack.yaml",
		Environments: []string{"../../fixtures/heat-example/live.yaml"},
		StateFile:    "../../fixtures/heat-example/state.json",
		Parameters:   map[string]string{"token": "s3cret"},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, resource := range compiled.Resources {
		fmt.Println(resource.ID, resource.Type)
		for _, edge := range compiled.Edges[resource.ID] {
			fmt.Println(" ", edge.Kind, edge.Target)
		}
	}
	addresses, _ := compiled.Outputs.GetString("addresses")
	fmt.Println(addresses.(*value.Array).Items)
	// Output:
	// net OS::Neutron::Net
	// pool OS::Heat::ResourceGroup
	//   reference net
	// backups OS::Swift::Container
	// pool.0 server.yaml
	//   container pool
	// pool.1 server.yaml
	//   container pool
	// pool.0.server OS::Nova::Server
	//   container pool.0
	// pool.1.server OS::Nova::Server
	//   container pool.1
	// [192.0.2.10 192.0.2.11]
}

// A program adds a function, and a type whose resources come after the zone that they name.
func ExampleCompile_natives() {
	functions := builtin.Functions()
	functions.Add("str_upper", builtin.Function{{Since: "2021-04-16", Definition: &builtin.Builtin{
		Fold: func(_ builtin.Context, argument value.Value) (value.Value, error) {
			text, ok := value.Text(argument)
			if !ok {
				return nil, errors.New("the argument must be a string")
			}
			return value.NewString(strings.ToUpper(text)), nil
		},
	}}})
	types := builtin.ResourceTypes()
	types.Add("Site::Record", &natives.ResourceType{
		Name:       "Site::Record",
		Attributes: []natives.Attribute{{Name: "zone"}, {Name: "kind"}},
		Relations: func(record *natives.Instance) ([]natives.Relation, error) {
			return []natives.Relation{{Type: "OS::Designate::Zone", Title: record.Text("zone")}}, nil
		},
	})

	compiled, err := heat.Compile(context.Background(), heat.Options{
		Template: "main.yaml", Functions: functions, ResourceTypes: types,
		Files: fstest.MapFS{"main.yaml": {Data: []byte(`
heat_template_version: wallaby
resources:
  www: {type: Site::Record, properties: {zone: public, kind: {str_upper: cname}}}
  public: {type: OS::Designate::Zone}
`)}},
	})
	if err != nil {
		log.Fatal(err)
	}
	edge := compiled.Edges["www"][0]
	fmt.Println(compiled.Resource("www").Parameters.Value("kind"), edge.Kind, edge.Target)
	// Output: CNAME auto public
}
