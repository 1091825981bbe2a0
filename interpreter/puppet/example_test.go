package puppet_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing/fstest"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/interpreter/puppet"
	"github.com/purser-iac/purser/natives"
	builtin "github.com/purser-iac/purser/natives/puppet"
)

func Example() {
	files := fstest.MapFS{"site.pp": {Data: []byte(`
		package { 'nginx': }
		-> file { '/etc/nginx/nginx.conf': content => "server_name ${trusted['certname']};" }
		~> service { 'nginx': }`)}}

	result, err := puppet.Compile(context.Background(), puppet.Options{Target: "site.pp", Files: files}, puppet.Node{Name: "web1"})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(result.Resource("File[/etc/nginx/nginx.conf]").Parameters.Value("content"))
	for _, resource := range result.Resources {
		for _, edge := range result.Edges[resource.ID] {
			if edge.Kind != catalog.EdgeContainer {
				fmt.Printf("%s after %s (%s, line %d)\n", resource.ID, edge.Target, edge.Kind, edge.Position.Line)
			}
		}
	}
	// Output:
	// server_name web1;
	// File[/etc/nginx/nginx.conf] after Package[nginx] (require, line 3)
	// Service[nginx] after File[/etc/nginx/nginx.conf] (notify, line 4)
}

// A program can add functions and resource types of its own to Puppet's.
func Example_natives() {
	functions := builtin.Functions()
	functions.Add("dotted", &builtin.Function{Name: "dotted", Signatures: []builtin.Signature{{
		Params: []builtin.Param{{Name: "words", Type: "String[1]"}},
		Run: func(_ builtin.Context, args []value.Value, _ builtin.Lambda) (value.Value, error) {
			words, _ := value.Text(args[0])
			return value.NewString(strings.ReplaceAll(words, " ", ".")), nil
		},
	}}})

	resourceTypes := builtin.ResourceTypes(8)
	resourceTypes.Add("dns_zone", &natives.ResourceType{
		Name:       "dns_zone",
		Attributes: []natives.Attribute{{Name: "name", Key: true}, {Name: "file"}},
		Check: func(zone *natives.Instance) error {
			if zone.Text("file") == "" {
				return errors.New("a zone needs a file")
			}
			return nil
		},
		Relations: func(zone *natives.Instance) ([]natives.Relation, error) {
			return []natives.Relation{{Type: "file", Title: zone.Text("file")}}, nil
		},
	})

	files := fstest.MapFS{"site.pp": {Data: []byte(`dns_zone { dotted('example com'): file => '/db' } file { '/db': }`)}}
	options := puppet.Options{Target: "site.pp", Files: files, Functions: functions, ResourceTypes: resourceTypes}
	result, err := puppet.Compile(context.Background(), options, puppet.Node{Name: "ns1"})
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, edge := range result.Edges["Dns_zone[example.com]"] {
		fmt.Println(edge.Kind, edge.Target)
	}
	// Output:
	// container Class[main]
	// auto File[/db]
}
