package cfn_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/purser-iac/purser/internal/report"
	"github.com/purser-iac/purser/interpreter/cfn"
)

type (
	object = map[string]any
	array  = []any
)

// A generator makes expressions of a wanted kind, some of which fail.
type generator struct{ *rand.Rand }

func (g generator) pick(choices ...any) any { return choices[g.IntN(len(choices))] }

// choose calls one of the makers. At the bottom it calls one of the first few, which do not recurse.
func (g generator) choose(depth, leaves int, makers ...func() any) any {
	if depth == 0 {
		makers = makers[:leaves]
	}
	return makers[g.IntN(len(makers))]()
}

func (g generator) condition() any { return g.pick("East", "Live", "Both", "Either") }

func (g generator) text(depth int) any {
	inner := func() any { return g.text(depth - 1) }
	return g.choose(depth, 3,
		func() any { return g.pick("a", "", "x,y", "$", "{Queue}", "${Stage}", "${!b}", "&{c}", 7, true) },
		func() any { return object{"Ref": g.pick("Stage", "Queue", "AWS::Region", "AWS::Partition", "Stored")} },
		func() any { return object{"Fn::GetAtt": g.pick("Queue.Arn", array{"Queue", "Endpoint", "Port"})} },
		func() any { return object{"Fn::Join": array{g.pick("", ","), g.list(depth - 1)}} },
		func() any { return object{"Fn::Select": array{g.pick(0, 0, "1"), g.list(depth - 1)}} },
		func() any { return object{"Fn::If": array{g.condition(), inner(), inner()}} },
		func() any { return object{"Fn::Base64": inner()} },
		func() any { return object{"Fn::Length": g.list(depth - 1)} },
		func() any { return object{"Fn::ToJsonString": object{"k": g.item(depth - 1)}} },
		func() any { return object{"Fn::FindInMap": array{"M", inner(), "k", object{"DefaultValue": inner()}}} },
		func() any {
			text := fmt.Sprint(g.pick("${A}${B}", "$${A}{B}${!A}", "${B}"), g.pick("", "${Queue.Arn}", "-${Stage}${AWS::Region}"))
			return object{"Fn::Sub": array{text, object{"A": inner(), "B": inner()}}}
		})
}

// item is a text, or something that may remove its own place.
func (g generator) item(depth int) any {
	nothing := object{"Ref": "AWS::NoValue"}
	return g.pick(g.text(depth), g.text(depth), nothing, object{"Fn::If": array{g.condition(), g.text(depth), nothing}},
		object{"Fn::FindInMap": array{"M", g.text(0), "k", object{"DefaultValue": nothing}}})
}

func (g generator) list(depth int) any {
	return g.choose(depth, 1,
		func() any { return g.pick(object{"Ref": "Zones"}, object{"Fn::GetAtt": "Queue.Names"}) },
		func() any { return array{g.item(depth - 1), g.item(depth - 1), g.text(depth - 1)} },
		func() any { return object{"Fn::Split": array{",", g.text(depth - 1)}} },
		func() any { return object{"Fn::Cidr": array{object{"Fn::GetAtt": "Queue.Block"}, 2, g.pick(4, 8, 9)}} },
		func() any { return object{"Fn::If": array{g.condition(), g.list(depth - 1), g.list(depth - 1)}} })
}

const frame = `{
"Transform": "AWS::LanguageExtensions",
"Parameters": {
  "Stage": {"Type": "String", "Default": "prod"},
  "Zones": {"Type": "CommaDelimitedList", "Default": "a,b"},
  "Stored": {"Type": "AWS::SSM::Parameter::Value<String>", "Default": "/key"}},
"Mappings": {"M": {"a": {"k": "found"}, "us-east-1": {"k": 3.10}}},
"Conditions": {
  "East": {"Fn::Equals": [{"Ref": "AWS::Region"}, "us-east-1"]},
  "Live": {"Fn::Equals": [{"Ref": "Stage"}, "prod"]},
  "Both": {"Fn::And": [{"Condition": "East"}, {"Condition": "Live"}]},
  "Either": {"Fn::Or": [{"Fn::Not": [{"Condition": "East"}]}, {"Fn::Not": [{"Condition": "Live"}]}]}},
"Resources": {"Queue": {"Type": "T"}, "Probe": {"Type": "T", "Properties": %s}}}`

const deployed = `{"parameters": {"AWS::Region": %q, "Stored": "${kept}"}, "resources": {"Queue": {"id": "q$", "attributes":
  {"Arn": "{a},b", "Endpoint": {"Port": 5432}, "Names": ["m", "n"], "Block": "10.0.0.0/23"}}}}`

// probe compiles the properties, and returns them as the JSON format has them.
func probe(t *testing.T, properties, state string) (string, error) {
	options := cfn.Options{Template: "main.json", Files: filesOf("main.json", fmt.Sprintf(frame, properties), "state.json", state)}
	if state != "" {
		options.StateFile = "state.json"
	}
	result, err := cfn.Compile(t.Context(), options)
	if err != nil {
		return "", err
	}
	var printed struct {
		Resources []struct{ Parameters json.RawMessage }
	}
	if err := json.Unmarshal([]byte(render(t, result, report.JSON)), &printed); err != nil {
		t.Fatal(err)
	}
	return string(printed.Resources[1].Parameters), nil
}

func TestResidualWithStateEqualsCompileWithState(t *testing.T) {
	g := generator{rand.New(rand.NewPCG(1, 2))}
	const rounds = 1000
	folded := 0
	for range rounds {
		written, _ := json.Marshal(object{"Text": g.item(3), "List": g.list(3)})
		state := fmt.Sprintf(deployed, g.pick("us-east-1", "cn-north-1"))
		want, wantErr := probe(t, string(written), state)
		residual, err := probe(t, string(written), "")
		got := ""
		if err == nil {
			got, err = probe(t, residual, state)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("%s\nleaves %s\nerrors: %v; %v\n%s", written, residual, wantErr, err, diff)
		}
		if err == nil && residual != got {
			folded++
		}
	}
	if folded < rounds/2 {
		t.Errorf("the state folded only %d residuals of %d, so the test shows little", folded, rounds)
	}
}
