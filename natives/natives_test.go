package natives

import (
	"slices"
	"testing"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
)

func TestALaterDeclarationReplacesAnEarlierOne(t *testing.T) {
	var table Table[int]
	if _, found := table.Get("b"); found {
		t.Error("the zero table has a name")
	}
	table.Add("b", 1)
	table.Add("a", 2)
	table.Add("b", 3)
	if got, _ := table.Get("b"); got != 3 || !slices.Equal(table.Names(), []string{"a", "b"}) {
		t.Errorf("got %d among %v", got, table.Names())
	}
}

func TestTheTitleStandsForTheFirstKey(t *testing.T) {
	port := &ResourceType{Attributes: []Attribute{{Name: "ensure"}, {Name: "number", Key: true}, {Name: "protocol", Key: true}}}
	if keys := port.Keys(); !slices.Equal(keys, []string{"number", "protocol"}) {
		t.Errorf("the keys are %v", keys)
	}
	implied, err := port.TitleAttributes("80")
	if err != nil || len(implied) != 1 || (&Instance{Values: implied}).Text("number") != "80" {
		t.Errorf("got %v, %v", implied, err)
	}
	port.SplitTitle = func(string) (catalog.Parameters, error) {
		return catalog.Parameters{{Name: "number", Value: value.Int(53)}}, nil
	}
	if implied, _ = port.TitleAttributes("dns"); implied.Value("number") != value.Int(53) {
		t.Errorf("with SplitTitle, got %v", implied)
	}
}
