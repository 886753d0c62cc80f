<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.accesslog</groupId>
    <artifactId>accesslog-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>accesslog-hive</artifactId>
  <description>The one jar that users deploy.</description>

  <dependencies>
    <dependency>
      <groupId>io.accesslog</groupId>
      <artifactId>accesslog-serde</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.accesslog</groupId>
      <artifactId>accesslog-udf</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <finalName>accesslog-hive</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.1</version>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
