p Object.constants.sort, global_variables.sort, local_variables, instance_variables
p methods.sort, private_methods.sort, singleton_methods.sort
p Thread.list.size, Thread.current.keys, Object.new.object_id
