package facts

import (
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	const cache = "--- !ruby/object:Puppet::Node::Facts\nname: cached\nvalues:\n  kernel: Linux\n" +
		"timestamp: 2024-01-31 10:00:00.0 +00:00\n"
	for _, test := range []struct{ file, text, given, name string }{
		{"a.json", `{"kernel": "Linux"}`, "", DefaultNode},
		{"a.json", "\ufeff{\"kernel\": \"Linux\",\r\n\"clientcert\": \"cert\", \"fqdn\": \"other\"}", "", "cert"},
		{"a.yaml", "kernel: Linux\nnetworking: {fqdn: host}", "", "host"},
		{"a.yaml", "kernel: Linux\nfqdn: host", "given", "given"},
		{"a.json", `{"name": "wrapped", "values": {"kernel": "Linux"}, "timestamp": "now"}`, "", "wrapped"},
		{"a.json", `{"name": "a fact", "values": {}, "kernel": "Linux"}`, "", DefaultNode},
		{"facts", `{"kernel": "Linux", "path": "\/bin"}`, "", DefaultNode},
		{"a.yaml", cache, "", "cached"},
	} {
		node, err := Parse(test.file, test.text, test.given)
		if err != nil {
			t.Errorf("%q: %v", test.text, err)
			continue
		}
		if node.Name != test.name || textAt(node.Facts, "clientcert") != test.name || textAt(node.Facts, "kernel") != "Linux" {
			t.Errorf("%q: got %s with the facts %v", test.text, node.Name, node.Facts.Keys())
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for text, want := range map[string]string{"[1]": "a.json: Facts must be a Hash, got Array", "{\n\"a\": }": "a.json:2"} {
		if _, err := Parse("a.json", text, ""); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestBuiltinFollowsTheName(t *testing.T) {
	node, err := Builtin("db1.eu.example.net", 7)
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{
		"networking.hostname": "db1", "networking.domain": "eu.example.net", "fqdn": node.Name, "clientcert": node.Name,
		"os.family": "Debian", "puppetversion": "7.23.0",
	} {
		if got := textAt(node.Facts, strings.Split(path, ".")...); got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}
