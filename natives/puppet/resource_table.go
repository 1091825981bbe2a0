package puppet

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/natives"
)

// ResourceTypes returns a new table of the resource types of Puppet 7 or 8, by their names in lower case: Puppet's
// own, and those that its packages bundle.
func ResourceTypes(compat int) *natives.Table[*natives.ResourceType] {
	table := &natives.Table[*natives.ResourceType]{}
	for _, resourceType := range []*natives.ResourceType{
		execResource(), fileResource(compat), filebucketResource(), groupResource(), notifyResource(), packageResource(compat),
		resourcesResource(), scheduleResource(), serviceResource(), stageResource(), tidyResource(), userResource(),

		augeasResource(), cronResource(), hostResource(), mountResource(), scheduledTaskResource(), selbooleanResource(),
		selmoduleResource(), authorizedKeyResource(), sshkeyResource(), yumrepoResource(), zfsResource(), zoneResource(),
		zpoolResource(),
	} {
		table.Add(resourceType.Name, resourceType)
	}
	return table
}

// declareAttributes adds to the given attributes those that take any value, whose names are parted by blanks.
func declareAttributes(unchecked string, checked ...natives.Attribute) []natives.Attribute {
	return slices.Concat(checked, attributesLike(nil, unchecked))
}

// attributesLike declares attributes that share one check.
func attributesLike(accept acceptor, names string) []natives.Attribute {
	attributes := make([]natives.Attribute, 0, strings.Count(names, " ")+1)
	for name := range strings.FieldsSeq(names) {
		attributes = append(attributes, natives.Attribute{Name: name, Accept: accept})
	}
	return attributes
}

func checkedAttribute(name string, accept acceptor) natives.Attribute {
	return natives.Attribute{Name: name, Accept: accept}
}

func keyAttribute(name string, accept acceptor) natives.Attribute {
	return natives.Attribute{Name: name, Key: true, Accept: accept}
}
