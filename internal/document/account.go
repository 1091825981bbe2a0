package document

import (
	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/lineage"
)

// DeployedReason returns the reason for an attribute of a resource, or its id for "", given what the state has or nil.
func DeployedReason(r *catalog.Resource, attribute string, v value.Value) *lineage.Reason {
	subject := "the id of " + r.ID
	if attribute != "" {
		subject = "the attribute " + attribute + " of " + r.ID
	}
	if v == nil {
		return &lineage.Reason{
			Kind: lineage.ReasonResource, Text: subject + " is not known until deployment", Position: r.Position,
		}
	}
	return (&lineage.Reason{
		Kind: lineage.ReasonResource, Text: subject + " is in the state", Position: r.Position,
	}).WithValue(v)
}
