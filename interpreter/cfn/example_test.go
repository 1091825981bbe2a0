package cfn_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing/fstest"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/interpreter/cfn"
	"github.com/purser-iac/purser/natives"
	builtin "github.com/purser-iac/purser/natives/cfn"
)

func Example() {
	files := fstest.MapFS{
		"main.yaml": {Data: []byte(`
Parameters:
  Stage: {Type: String}
Modules:
  Jobs: {Source: queue.yaml, Properties: {Name: !Sub 'jobs-${Stage}'}}
Resources:
  Feed: {Type: AWS::SNS::Subscription, Properties: {Endpoint: !GetAtt Jobs.Arn}}`)},
		"queue.yaml": {Data: []byte(`
Parameters:
  Name: {Type: String}
Resources:
  Queue: {Type: AWS::SQS::Queue, Properties: {QueueName: !Ref Name}}
Outputs:
  Arn: {Value: !GetAtt Queue.Arn}`)},
	}
	options := cfn.Options{Template: "main.yaml", Files: files, Parameters: map[string]string{"Stage": "prod"}}
	result, err := cfn.Compile(context.Background(), options)
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(result.Resource("JobsQueue").Parameters.Value("QueueName"))
	for _, resource := range result.Resources {
		for _, edge := range result.Edges[resource.ID] {
			fmt.Println(resource.ID, edge.Kind, edge.Target, edge.Attributes, edge.Position)
		}
	}
	// Output:
	// jobs-prod
	// Feed reference JobsQueue [Arn] /queue.yaml:7:16
	// JobsQueue container Module[Jobs] [] /main.yaml:5:3
}

// A program can add functions and resource types of its own.
func Example_natives() {
	functions := builtin.Functions()
	functions.Add("Fn::Upper", &builtin.Builtin{Fold: func(_ builtin.Context, argument value.Value) (value.Value, error) {
		text, ok := builtin.Text(argument)
		if !ok {
			return nil, errors.New("takes a string")
		}
		return value.NewString(strings.ToUpper(text)), nil
	}})
	types := &natives.Table[*natives.ResourceType]{}
	types.Add("Acme::Sign", &natives.ResourceType{Name: "Acme::Sign", Attributes: []natives.Attribute{{Name: "Text"}}})

	for _, properties := range []string{"{Text: !Upper open}", "{Txet: !Upper open}"} {
		template := "Resources: {Door: {Type: Acme::Sign, Properties: " + properties + "}}"
		result, err := cfn.Compile(context.Background(), cfn.Options{
			Template: "main.yaml", Files: fstest.MapFS{"main.yaml": {Data: []byte(template)}},
			Functions: functions, ResourceTypes: types,
		})
		if err != nil {
			fmt.Println("refused; did you mean", result.Log[0].Suggestion)
		} else {
			fmt.Println(result.Resource("Door").Parameters.Value("Text"))
		}
	}
	// Output:
	// OPEN
	// refused; did you mean Text
}
