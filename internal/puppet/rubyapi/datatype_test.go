package rubyapi_test

import (
	"testing"
	"testing/fstest"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/interpreter/puppet"
)

// Compiles share aliases, but not one that leads to a data type whose code runs in one compile's interpreter.
func TestDataTypeBelongsToItsCompile(t *testing.T) {
	files := fstest.MapFS{
		"env/manifests/site.pp":         {Data: []byte("notify { 'a': message => M::Outer().owner }")},
		"env/modules/m/types/outer.pp":  {Data: []byte("type M::Outer = M::Middle")},
		"env/modules/m/types/middle.pp": {Data: []byte("type M::Middle = M::Inner")},
		"env/modules/m/lib/puppet/datatypes/m/inner.rb": {Data: []byte(`Puppet::DataTypes.create_type('M::Inner') do
			interface 'functions => { owner => Callable[[], String] }'
			implementation { def owner = Puppet.lookup(:trusted_information).certname }
		end`)},
	}
	environment, err := puppet.Load(puppet.Options{Target: "/env", Files: files})
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"one", "two"} {
		compiled, err := environment.Compile(t.Context(), puppet.Node{Name: name})
		if err != nil {
			t.Fatal(err)
		}
		notify := compiled.Resources[len(compiled.Resources)-1]
		if got, _ := value.Text(notify.Parameters.Value("message")); got != name {
			t.Errorf("the node %s got %q", name, got)
		}
	}
}
