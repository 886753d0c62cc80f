package org.apache.hadoop.hive.ql.exec;

import org.apache.hive.com.esotericsoftware.kryo.serializers.CollectionSerializer;

/** Stands in for Hive 3's own class, which reads private fields that only Java 8 has. */
final class SerializationUtilities$ArrayListSubListSerializer extends CollectionSerializer {}
