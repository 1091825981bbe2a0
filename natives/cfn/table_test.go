package cfn_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/purser-iac/purser/interpreter/cfn"
)

// What calls give is in fixtures/cfn. These are the ways in which each is refused, as written or once it is resolved.
func TestRefusals(t *testing.T) {
	for call, want := range map[string]string{
		"{Ref: [a]}":                                "Ref: takes a name, not a list",
		"{Ref: !Ref List}":                          "Ref: takes a name, not a list",
		"!GetAtt [R]":                               "Fn::GetAtt: takes RESOURCE.ATTRIBUTE",
		"!GetAtt List.Arn":                          "Fn::GetAtt: there is no resource 'List'",
		"!Sub [a]":                                  "Fn::Sub: takes STRING or [STRING, MAP], not a list of 1",
		"!Sub [a, !Ref List]":                       "Fn::Sub: takes STRING or [STRING, MAP], but argument 2 is a list",
		"!Sub ['${A}', {A: {b: c}}]":                "Fn::Sub: ${A} is a map",
		"!Join [',', [!Ref List]]":                  "Fn::Join: item 1 of the list is a list",
		"!Join [',', [a, ~]]":                       "Fn::Join: item 2 of the list is null",
		"!Split ['', a]":                            "Fn::Split: the delimiter is empty",
		"!Split [',', !Ref List]":                   "Fn::Split: takes [DELIMITER, STRING], but argument 2 is a list",
		"!Select [-1, !Ref List]":                   "Fn::Select: the index -1 is out of range for a list of 2",
		"!Select [9223372036854775807, !Ref List]":  "is out of range",
		"!Select [1.5, !Ref List]":                  "Fn::Select: the index must be a whole number",
		"!FindInMap [M, a]":                         "Fn::FindInMap: takes [MAP, KEY, KEY]",
		"!FindInMap [M, a, b, {Default: c}]":        "Fn::FindInMap: takes [MAP, KEY, KEY]",
		"!FindInMap [N, a, b, {DefaultValue: c}]":   "Fn::FindInMap: there is no mapping 'N'",
		"!FindInMap [M, a, x]":                      "Fn::FindInMap: the mapping M.a has no key 'x'",
		"{Fn::Base64: !Ref List}":                   "Fn::Base64: takes a string, not a list",
		"!Cidr [10.0.0.0, 1, 1]":                    "Fn::Cidr: '10.0.0.0' is not an address block",
		"!Cidr [10.0.0.0/24, 1, 9]":                 "Fn::Cidr: 1 subnets with 9 host bits do not fit",
		"!Cidr [10.0.0.0/24, 0, 1]":                 "Fn::Cidr: the count must be from 1 to 256",
		"!GetAZs [a]":                               "Fn::GetAZs: takes a region, not a list",
		"!ImportValue {a: b}":                       "Fn::ImportValue: takes the name of an export, not a map",
		"!Transform a":                              "Fn::Transform: takes a map",
		"{Fn::Length: !Ref AWS::NoValue}":           "Fn::Length: takes a list, not null",
		"!ToJsonString a":                           "Fn::ToJsonString: takes a map or a list",
		"!If [[a], b, c]":                           "Fn::If: takes [CONDITION, IF_TRUE, IF_FALSE], but argument 1 is a list",
		"!If [!Equals [a], b, c]":                   "Fn::Equals: takes two values",
		"!If [!Not [true, true], b, c]":             "Fn::Not: takes a list of one condition",
		"!If [!And [Live], b, c]":                   "Fn::And: takes a list of 1 to 10 conditions",
		"!If [!Or [!Condition Live], b, c]":         "Fn::Or: there is no condition 'Live'",
		"!If [!Or [!Select [0, !Ref List]], b, c]":  "Fn::Or: a test must be true, false or !Condition NAME",
		"{Fn::ForEach::A: [X, [[a]], {'${X}': b}]}": "Fn::ForEach::A: the list must be a list of scalars",
		"!Rain::Module a.yaml":                      "The function Rain::Module is not allowed here",
	} {
		template := "Transform: AWS::LanguageExtensions\nParameters: {List: {Type: CommaDelimitedList, Default: 'a,b'}}\n" +
			"Mappings: {M: {a: {b: c}}}\nOutputs:\n  O:\n    Value: " + call
		_, err := cfn.Compile(t.Context(), cfn.Options{Template: "t", Files: fstest.MapFS{"t": {Data: []byte(template)}}})
		if err == nil || !strings.HasPrefix(err.Error(), "/t:6:") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", call, err, want)
		}
	}
}
