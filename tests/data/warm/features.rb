puts $LOADED_FEATURES, $LOAD_PATH
p require('set'), require('set'), $LOADED_FEATURES.last
