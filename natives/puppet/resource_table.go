package puppet

import "github.com/purser-iac/purser/natives"

// ResourceTypes returns a new table of the resource types of Puppet 7 or 8, by their names in lower case.
func ResourceTypes(compat int) *natives.Table[*natives.ResourceType] {
	table := &natives.Table[*natives.ResourceType]{}
	for _, resourceType := range []*natives.ResourceType{
		{Name: "exec", KeysMayRepeat: true, Attributes: []natives.Attribute{{Name: "command", Key: true}, {Name: "provider"}, {Name: "returns"}, {Name: "path"}, {Name: "user"}, {Name: "group"}, {Name: "cwd"}, {Name: "logoutput"}, {Name: "refresh"}, {Name: "environment"}, {Name: "umask"}, {Name: "timeout"}, {Name: "tries"}, {Name: "try_sleep"}, {Name: "refreshonly"}, {Name: "creates"}, {Name: "unless"}, {Name: "onlyif"}}},
		{Name: "file", KeysMayRepeat: false, Attributes: []natives.Attribute{{Name: "path", Key: true}, {Name: "provider"}, {Name: "ensure"}, {Name: "content"}, {Name: "checksum_value"}, {Name: "target"}, {Name: "owner"}, {Name: "group"}, {Name: "mode"}, {Name: "type"}, {Name: "seluser"}, {Name: "selrole"}, {Name: "seltype"}, {Name: "selrange"}, {Name: "ctime"}, {Name: "mtime"}, {Name: "backup"}, {Name: "recurse"}, {Name: "recurselimit"}, {Name: "max_files"}, {Name: "replace"}, {Name: "force"}, {Name: "ignore"}, {Name: "links"}, {Name: "purge"}, {Name: "sourceselect"}, {Name: "show_diff"}, {Name: "staging_location"}, {Name: "validate_cmd"}, {Name: "validate_replacement"}, {Name: "checksum"}, {Name: "source"}, {Name: "source_permissions"}, {Name: "selinux_ignore_defaults"}}},
		{Name: "filebucket", KeysMayRepeat: false, Attributes: []natives.Attribute{{Name: "name", Key: true}, {Name: "server"}, {Name: "port"}, {Name: "path"}}},
		{Name: "group", KeysMayRepeat: false, Attributes: []natives.Attribute{{Name: "name", Key: true}, {Name: "provider"}, {Name: "ensure"}, {Name: "gid"}, {Name: "members"}, {Name: "attributes"}, {Name: "auth_membership"}, {Name: "allowdupe"}, {Name: "ia_load_module"}, {Name: "attribute_membership"}, {Name: "system"}, {Name: "forcelocal"}}},
		{Name: "notify", KeysMayRepeat: false, Attributes: []natives.Attribute{{Name: "name", Key: true}, {Name: "message"}, {Name: "withpath"}}},
		{Name: "package", KeysMayRepeat: false, Attributes: []natives.Attribute{{Name: "name", Key: true}, {Name: "provider", Key: true}, {Name: "command", Key: true}, {Name: "ensure"}, {Name: "package_settings"}, {Name: "flavor"}, {Name: "mark"}, {Name: "source"}, {Name: "instance"}, {Name: "status"}, {Name: "adminfile"}, {Name: "responsefile"}, {Name: "configfiles"}, {Name: "category"}, {Name: "platform"}, {Name: "root"}, {Name: "vendor"}, {Name: "description"}, {Name: "allowcdrom"}, {Name: "enable_only"}, {Name: "install_only"}, {Name: "environment"}, {Name: "install_options"}, {Name: "uninstall_options"}, {Name: "allow_virtual"}, {Name: "reinstall_on_refresh"}}},
		{Name: "resources", KeysMayRepeat: false, Attributes: []natives.Attribute{{Name: "name", Key: true}, {Name: "purge"}, {Name: "unless_system_user"}, {Name: "unless_uid"}}},
		{Name: "schedule", KeysMayRepeat: false, Attributes: []natives.Attribute{{Name: "name", Key: true}, {Name: "range"}, {Name: "periodmatch"}, {Name: "period"}, {Name: "repeat"}, {Name: "weekday"}}},
		{Name: "service", KeysMayRepeat: false, Attributes: []natives.Attribute{{Name: "name", Key: true}, {Name: "provider"}, {Name: "ensure"}, {Name: "enable"}, {Name: "logonaccount"}, {Name: "flags"}, {Name: "logonpassword"}, {Name: "binary"}, {Name: "hasstatus"}, {Name: "path"}, {Name: "pattern"}, {Name: "restart"}, {Name: "start"}, {Name: "status"}, {Name: "stop"}, {Name: "control"}, {Name: "hasrestart"}, {Name: "manifest"}, {Name: "timeout"}}},
		{Name: "stage", KeysMayRepeat: false, Attributes: []natives.Attribute{{Name: "name", Key: true}}},
		{Name: "tidy", KeysMayRepeat: true, Attributes: []natives.Attribute{{Name: "path", Key: true}, {Name: "recurse"}, {Name: "max_files"}, {Name: "matches"}, {Name: "backup"}, {Name: "age"}, {Name: "size"}, {Name: "type"}, {Name: "rmdirs"}}},
		{Name: "user", KeysMayRepeat: false, Attributes: []natives.Attribute{{Name: "name", Key: true}, {Name: "provider"}, {Name: "ensure"}, {Name: "home"}, {Name: "uid"}, {Name: "gid"}, {Name: "comment"}, {Name: "shell"}, {Name: "password"}, {Name: "password_min_age"}, {Name: "password_max_age"}, {Name: "password_warn_days"}, {Name: "groups"}, {Name: "expiry"}, {Name: "roles"}, {Name: "auths"}, {Name: "profiles"}, {Name: "keys"}, {Name: "project"}, {Name: "attributes"}, {Name: "salt"}, {Name: "iterations"}, {Name: "loginclass"}, {Name: "membership"}, {Name: "system"}, {Name: "allowdupe"}, {Name: "managehome"}, {Name: "role_membership"}, {Name: "auth_membership"}, {Name: "profile_membership"}, {Name: "key_membership"}, {Name: "ia_load_module"}, {Name: "attribute_membership"}, {Name: "forcelocal"}, {Name: "purge_ssh_keys"}}},
	} {
		table.Add(resourceType.Name, resourceType)
	}
	return table
}
