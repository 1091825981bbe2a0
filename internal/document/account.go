package document

import (
	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
)

// DeployedReason returns the reason for an attribute of a resource, or its id for "", given what the state has or nil.
func DeployedReason(r *catalog.Resource, attribute string, v value.Value) *catalog.Reason {
	subject := "the id of " + r.ID
	if attribute != "" {
		subject = "the attribute " + attribute + " of " + r.ID
	}
	if v == nil {
		return &catalog.Reason{
			Kind: catalog.ReasonResource, Text: subject + " is not known until deployment", Position: r.Position,
		}
	}
	return (&catalog.Reason{
		Kind: catalog.ReasonResource, Text: subject + " is in the state", Position: r.Position,
	}).WithValue(v)
}
